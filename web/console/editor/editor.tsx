import { useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Choices } from '../envelopes/types';
import { useApi } from '../kit/queries';
import { Loaded } from '../kit/states';
import { DocumentTimeline, useDocumentTimeline } from './document-history';
import type { Subject } from './kind';
import { type Edited, EditedContext, STEPS, type Step } from './steps';
import { useUnfinished } from './typed-step';

interface EditorProps {
  edited: Edited;
  subject?: Subject;
  /** Each step's screen. What is not yet created has only the first. */
  screens: (choices: Choices) => Partial<Record<Step, ReactNode>>;
}

/** Shows the step that the address names. */
export function Editor({ edited, subject, screens }: EditorProps): ReactNode {
  const { step } = useSearch({ strict: false });
  const shown = (edited.id && STEPS.find((known) => known === step)) || 'details';
  const choices = useApi('GET /envelope-choices');
  const unfinished = useUnfinished(edited);
  return (
    <EditedContext value={edited}>
      <DocumentTimeline value={useDocumentTimeline(subject)}>
        <Loaded from={choices}>
          {(offered) => <Loaded from={unfinished}>{() => screens(offered)[shown]}</Loaded>}
        </Loaded>
      </DocumentTimeline>
    </EditedContext>
  );
}
