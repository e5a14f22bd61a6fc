import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { TextField } from '../../ui/fields';
import type { Row } from '../envelopes/types';
import { api } from '../kit/api';
import { FormDialog } from '../kit/dialogs';
import { useAction } from '../kit/queries';
import { useFieldError } from '../kit/refusal';
import { useTemplateText } from './messages';

interface NameDialogProps {
  title: string;
  description?: string;
  suggestion: string;
  /** `again` is true once the member has been told that the files name someone, and goes on. */
  create: (body: { name: string }, again: boolean) => Promise<{ id: string }>;
  onClose: () => void;
}

/** Asks for the name of a template made from something else, and goes on to edit it. */
export function NameDialog({ suggestion, create, ...dialog }: NameDialogProps): ReactNode {
  const t = useTemplateText();
  const navigate = useNavigate();
  const [name, setName] = useState(suggestion);
  const action = useAction((again: boolean) => create({ name }, again), {
    refresh: false,
    onDone: ({ id }) => navigate({ to: '/templates/$id/edit', params: { id } }),
  });
  const errorIn = useFieldError(action.error);
  const told = action.error?.code === 'files_name_signers';
  return (
    <FormDialog
      {...dialog}
      action={{ ...action, run: () => action.run(told) }}
      submit={t(told ? 'createAnyway' : 'create')}
      fields={['name']}
    >
      <TextField
        data-autofocus
        autoComplete="off"
        label={t('name')}
        value={name}
        error={errorIn('name')}
        onChange={({ target }) => setName(target.value)}
      />
    </FormDialog>
  );
}

export function SaveAsTemplateDialog({ envelope, onClose }: { envelope: Row; onClose: () => void }): ReactNode {
  const t = useTemplateText();
  return (
    <NameDialog
      title={t('fromEnvelope.title')}
      description={t('fromEnvelope.body')}
      suggestion={envelope.title}
      create={(body, despiteNames) =>
        api('POST /envelopes/:id/template', { params: { id: envelope.id }, body: { ...body, despiteNames } })
      }
      onClose={onClose}
    />
  );
}
