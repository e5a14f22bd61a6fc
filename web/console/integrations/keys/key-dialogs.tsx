import type { ReactNode } from 'react';
import { SCOPES, type Scope } from '../../../../src/domain/access/scopes';
import { Checkbox, TextField } from '../../../ui/fields';
import { useTestText } from '../../envelopes/test-mark';
import { type Answer, api } from '../../kit/api';
import { ConfirmDialog, FormDialog } from '../../kit/dialogs';
import { useForm } from '../../kit/form';
import { useAction } from '../../kit/queries';
import { useFieldError } from '../../kit/refusal';
import { useIntegrationText } from '../messages';
import { toggled } from '../wording';
import { useText } from './messages';

export type ApiKey = Answer<'GET /api-keys'>['items'][number];

interface Props {
  apiKey: ApiKey;
  onToken: (made: { token: string }) => void;
  onClose: () => void;
}

const SCOPE_TEXTS = {
  'envelopes:read': 'scope.envelopes_read',
  'envelopes:write': 'scope.envelopes_write',
  'webhooks:read': 'scope.webhooks_read',
  'webhooks:write': 'scope.webhooks_write',
  'attachments:read': 'scope.attachments_read',
  'envelopes:delete': 'scope.envelopes_delete',
} as const;

export function CreateKeyDialog({ onToken, onClose }: Omit<Props, 'apiKey'>): ReactNode {
  const t = useText();
  const words = useIntegrationText();
  const test = useTestText();
  const form = useForm<{ name: string; scopes: Scope[]; test: boolean }>({
    name: '',
    test: false,
    scopes: ['envelopes:read', 'envelopes:write'],
  });
  const { scopes } = form.values;
  const create = useAction(() => api('POST /api-keys', { body: form.values }), { onDone: onToken });
  const errorOf = useFieldError(create.error);
  return (
    <FormDialog
      title={t('new')}
      submit={t('create')}
      action={create}
      disabled={scopes.length === 0}
      fields={['name']}
      onClose={onClose}
    >
      <TextField
        data-autofocus
        autoComplete="off"
        label={words('name')}
        hint={t('nameHint')}
        error={errorOf('name')}
        {...form.bind('name')}
      />
      <Checkbox
        className="[&_p]:mt-0"
        label={test('key')}
        hint={test('keyHint')}
        checked={form.values.test}
        onChange={({ target }) => form.set({ test: target.checked })}
      />
      <fieldset className="space-y-3">
        <legend className="text-sm font-medium">{t('scopes')}</legend>
        {SCOPES.map((scope) => (
          <Checkbox
            key={scope}
            className="text-[0.9375rem] [&_p]:mt-0"
            label={t(SCOPE_TEXTS[scope])}
            hint={<code className="text-xs">{scope}</code>}
            checked={scopes.includes(scope)}
            onChange={({ target }) => form.set({ scopes: toggled(scopes, scope, target.checked) })}
          />
        ))}
      </fieldset>
    </FormDialog>
  );
}

export function RollDialog({ apiKey: { id, name, version }, onToken, onClose }: Props): ReactNode {
  const t = useText();
  const roll = useAction(() => api('POST /api-keys/:id/roll', { params: { id }, version }), { onDone: onToken });
  return (
    <ConfirmDialog
      title={t('rollTitle', { name })}
      description={t('rollLead')}
      submit={t('roll')}
      action={roll}
      onClose={onClose}
    />
  );
}

export function RevokeDialog({ apiKey: { id, name, version }, onClose }: Omit<Props, 'onToken'>): ReactNode {
  const t = useText();
  const revoke = useAction(() => api('POST /api-keys/:id/revoke', { params: { id }, version }), {
    done: t('revoked'),
    onDone: onClose,
  });
  return (
    <ConfirmDialog
      danger
      title={t('revokeTitle', { name })}
      description={t('revokeLead')}
      submit={t('revoke')}
      action={revoke}
      onClose={onClose}
    />
  );
}
