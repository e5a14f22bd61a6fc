import { Navigate, useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { DetailsStep, NewDetailsStep } from '../../editor/details-step';
import { Editor } from '../../editor/editor';
import type { Edited } from '../../editor/steps';
import { useApi } from '../../kit/queries';
import { Loaded } from '../../kit/states';
import { useTemplateText } from '../messages';
import type { Template } from '../types';
import { STEP_FOR, templates } from './kind';
import { useText } from './messages';
import { SlotsStep } from './slots-step';
import { useTemplateDetails } from './template-details';
import { TemplateFields } from './template-fields';
import { TemplateFiles } from './template-files';
import { TemplateReview } from './template-review';

function useEditedTemplate(template?: Template): Edited {
  const t = useText();
  const words = useTemplateText();
  return {
    area: 'templates',
    id: template?.id ?? null,
    title: template?.name ?? words('new'),
    saved: t('saved'),
    kept: t('kept'),
    empty: template?.gaps.map((gap) => STEP_FOR[gap]) ?? [],
  };
}

export function NewTemplatePage(): ReactNode {
  const form = useTemplateDetails();
  return (
    <Editor
      edited={useEditedTemplate()}
      screens={(choices) => ({ details: <NewDetailsStep form={form} choices={choices} /> })}
    />
  );
}

export function TemplateEditorPage(): ReactNode {
  const { id = '' } = useParams({ strict: false });
  const reading = useApi('GET /templates/:id', { params: { id } });
  const edited = useEditedTemplate(reading.data);
  const form = useTemplateDetails();
  if (reading.data?.mayChange === false || reading.error?.code === 'template_not_found')
    return <Navigate to="/templates/$id/send" params={{ id }} replace ignoreBlocker />;
  return (
    <Loaded from={reading}>
      {(template) => (
        <Editor
          key={id}
          edited={edited}
          subject={template}
          screens={(choices) => ({
            details: <DetailsStep kind={templates} subject={template} form={form} choices={choices} />,
            files: <TemplateFiles template={template} />,
            signers: <SlotsStep template={template} choices={choices} />,
            fields: <TemplateFields template={template} />,
            review: <TemplateReview template={template} />,
          })}
        />
      )}
    </Loaded>
  );
}
