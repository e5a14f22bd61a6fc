import { type ReactNode, useState } from 'react';
import { CHANNEL_NAMES } from '../../../../src/domain/envelopes/channels';
import { Alert } from '../../../ui/alert';
import { Select, TextField } from '../../../ui/fields';
import { type Answer, api } from '../../kit/api';
import { ConfirmDialog, FormDialog } from '../../kit/dialogs';
import { useForm } from '../../kit/form';
import { useAction } from '../../kit/queries';
import { useFieldError } from '../../kit/refusal';
import { useTroubleText } from '../../kit/troubles';
import type { Accounts, DialogProps } from './channel-form';
import { useText } from './messages';

export function TrialDialog({ channel, accounts, onClose }: DialogProps): ReactNode {
  const t = useText();
  const form = useForm({ phone: '', purpose: 'invitation' as Accounts['templates'][number]['purpose'] });
  const [outcome, setOutcome] = useState<Answer<'POST /channels/trial'> | null>(null);
  function send(): Promise<Answer<'POST /channels/trial'>> {
    setOutcome(null);
    return api('POST /channels/trial', { body: { channel, ...form.values } });
  }
  const action = useAction(send, { refresh: false, onDone: setOutcome });
  const report = accounts[channel]?.trials.find(({ id }) => id === outcome?.id);
  const failure = outcome?.sent === false ? outcome.reply : report?.reply;
  const troubleText = useTroubleText();
  const errorIn = useFieldError(action.error);
  return (
    <FormDialog
      action={action}
      onClose={onClose}
      title={t('trial.title', { channel: CHANNEL_NAMES[channel] })}
      description={t('trial.lead')}
      submit={t('trial.submit')}
      dismiss={t('trial.close')}
      fields={['phone']}
    >
      <TextField
        data-autofocus
        type="tel"
        label={t('trial.phone')}
        placeholder="(11) 91234-5678"
        error={errorIn('phone')}
        {...form.bind('phone')}
      />
      <Select label={t('trial.purpose')} {...form.bind('purpose')}>
        {[...new Set(accounts.templates.map(({ purpose }) => purpose))].map((purpose) => (
          <option key={purpose} value={purpose}>
            {t(`purpose.${purpose}`)}
          </option>
        ))}
      </Select>
      {outcome?.sent && !failure && (
        <Alert outcome tone="success">
          {t(report?.status === 'delivered' ? 'trial.delivered' : 'trial.sent')}
        </Alert>
      )}
      {failure && (
        <Alert tone="danger" title={t(outcome?.sent ? 'trial.undelivered' : 'trial.refused')}>
          {troubleText(failure)}
        </Alert>
      )}
    </FormDialog>
  );
}

export function RemoveDialog({ channel, accounts, onClose }: DialogProps): ReactNode {
  const t = useText();
  const action = useAction(() => api(`DELETE /channels/${channel}`, { version: accounts[channel]?.version }), {
    done: t('removed'),
    onDone: onClose,
  });
  return (
    <ConfirmDialog
      danger
      action={action}
      onClose={onClose}
      title={t('removeTitle', { channel: CHANNEL_NAMES[channel] })}
      description={t('removeLead')}
      submit={t('remove')}
    />
  );
}
