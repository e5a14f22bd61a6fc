import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../../src/domain/limits';
import { DAY } from '../../../src/domain/time';
import { Select, TextArea, TextField } from '../../ui/fields';
import { api } from '../kit/api';
import { ConfirmDialog, FormDialog } from '../kit/dialogs';
import { useForm } from '../kit/form';
import { useAction, useApi } from '../kit/queries';
import { useTimes } from '../kit/times';
import { useActionText } from './action-messages';
import { useEnvelopeText } from './messages';
import { FolderOptions, KeptOption } from './options';
import type { Row } from './types';
import { useDayOf } from './wording';

interface Props {
  envelope: Row;
  onClose: () => void;
}

export function ExtendDialog({ envelope: { id, version, expiresAt }, onClose }: Props): ReactNode {
  const t = useActionText();
  const dayOf = useDayOf();
  const times = useTimes();
  const deadline = expiresAt ?? '';
  const form = useForm({ version, expiresAt: dayOf(Date.parse(deadline) + 7 * DAY) });
  const body = { expiresAt: form.values.expiresAt };
  const action = useAction(() => api('PUT /envelopes/:id/deadline', { params: { id }, version: form.version, body }), {
    form,
    done: t('extend.done'),
    onDone: onClose,
  });
  return (
    <FormDialog
      action={action}
      onClose={onClose}
      title={t('extend.title')}
      description={t('extend.body', { date: times.dateTime(deadline) })}
      submit={t('extend.submit')}
      fields={['expires_at']}
    >
      <TextField
        data-autofocus
        type="date"
        label={t('extend.label')}
        min={dayOf(Date.parse(deadline) + 1)}
        error={action.error?.param === 'expires_at' ? t('extend.notLater') : null}
        {...form.bind('expiresAt')}
      />
    </FormDialog>
  );
}

export function MoveDialog({ envelope, onClose }: Props): ReactNode {
  const t = useActionText();
  const words = useEnvelopeText();
  const choices = useApi('GET /envelope-choices').data;
  const form = useForm(envelope);
  const body = { folderId: form.values.folderId || null };
  const action = useAction(
    () => api('PUT /envelopes/:id/folder', { params: { id: envelope.id }, version: form.version, body }),
    { form, done: t('move.done'), onDone: onClose },
  );
  return (
    <FormDialog
      action={action}
      onClose={onClose}
      title={t('move.title')}
      description={t('move.body', { unit: envelope.unit })}
      submit={t('move.submit')}
    >
      <Select data-autofocus label={words('folder')} {...form.bind('folderId')}>
        <option value="">{words('noFolder')}</option>
        <KeptOption id={envelope.folderId} name={envelope.folder} among={choices?.folders ?? []} />
        {choices && <FolderOptions choices={choices} unitId={envelope.unitId} />}
      </Select>
    </FormDialog>
  );
}

export function CancelDialog({ envelope: { id }, onClose }: Props): ReactNode {
  const t = useActionText();
  const [reason, setReason] = useState('');
  const action = useAction(() => api('POST /envelopes/:id/cancel', { params: { id }, body: { reason } }), {
    done: t('cancel.done'),
    onDone: onClose,
  });
  return (
    <FormDialog
      action={action}
      onClose={onClose}
      danger
      title={t('cancel.title')}
      description={t('cancel.body')}
      submit={t('cancel.title')}
      dismiss={t('cancel.back')}
    >
      <TextArea
        optional
        label={t('cancel.reason')}
        hint={t('cancel.hint')}
        rows={3}
        maxLength={LIMITS.reasonLength}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
    </FormDialog>
  );
}

export function DeleteDialog({ envelope: { id, title }, onClose }: Props): ReactNode {
  const t = useActionText();
  const navigate = useNavigate();
  async function erase(): Promise<void> {
    await api('DELETE /envelopes/:id', { params: { id } });
    if (location.pathname !== '/trash') await navigate({ to: '/trash', replace: true });
  }
  const action = useAction(erase, { done: t('delete.done'), onDone: onClose });
  return (
    <ConfirmDialog
      action={action}
      onClose={onClose}
      danger
      title={t('delete.title')}
      description={t('delete.body', { title })}
      submit={t('delete.title')}
      typed={t('delete.word')}
    >
      <p className="text-sm text-muted">{t('delete.kept')}</p>
    </ConfirmDialog>
  );
}
