import { useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Choices } from '../envelopes/types';
import { useApi } from '../kit/queries';
import { Loaded } from '../kit/states';
import { type Edited, EditedContext, STEPS, type Step } from './steps';

interface EditorProps {
  edited: Edited;
  /** Each step's screen. What is not yet created has only the first. */
  screens: (choices: Choices) => Partial<Record<Step, ReactNode>>;
}

/** Shows the step that the address names. */
export function Editor({ edited, screens }: EditorProps): ReactNode {
  const { step } = useSearch({ strict: false });
  const shown = (edited.id && STEPS.find((known) => known === step)) || 'details';
  return (
    <EditedContext value={edited}>
      <Loaded from={useApi('GET /envelope-choices')}>{(choices) => screens(choices)[shown]}</Loaded>
    </EditedContext>
  );
}
