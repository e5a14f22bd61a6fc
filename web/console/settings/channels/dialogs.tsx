import { type ComponentProps, type ReactNode, useState } from 'react';
import { CHANNEL_NAMES, type PhoneChannel, phoneText } from '../../../../src/domain/envelopes/channels';
import { Alert } from '../../../ui/alert';
import { Checkbox, Select, TextField } from '../../../ui/fields';
import { type Answer, api } from '../../kit/api';
import { ConfirmDialog, FormDialog } from '../../kit/dialogs';
import { useForm } from '../../kit/form';
import { useAction } from '../../kit/queries';
import { useFieldError } from '../../kit/refusal';
import { useText } from './messages';

export type Accounts = Answer<'GET /channels'>;

export interface DialogProps {
  channel: PhoneChannel;
  accounts: Accounts;
  onClose: () => void;
}

const PLAIN = { autoComplete: 'off', autoCapitalize: 'none', spellCheck: false } as const;

/** Blank keeps the one that the server holds. */
function SecretField({ kept, hint, ...field }: ComponentProps<typeof TextField> & { kept: boolean }): ReactNode {
  const t = useText();
  // With "off", browsers would offer the member's own password here.
  return <TextField {...field} type="password" autoComplete="new-password" hint={kept ? t('kept') : hint} />;
}

const unlessBlank = (secret: string): string | undefined => secret.trim() || undefined;

export function WhatsAppDialog({ accounts: { whatsapp, defaultTemplatePrefix }, onClose }: DialogProps): ReactNode {
  const t = useText();
  const blank = { phoneNumberId: '', templatePrefix: defaultTemplatePrefix, englishTemplates: false, version: 0 };
  const form = useForm({ ...(whatsapp ?? blank), accessToken: '', appSecret: '' });
  const { phoneNumberId, templatePrefix, englishTemplates, accessToken, appSecret } = form.values;
  const secrets = { accessToken: unlessBlank(accessToken), appSecret: unlessBlank(appSecret) };
  const body = { phoneNumberId, templatePrefix, englishTemplates, ...secrets };
  const action = useAction(() => api('PUT /channels/whatsapp', { body, version: form.version }), {
    form,
    done: t('saved'),
    onDone: onClose,
  });
  const errorIn = useFieldError(action.error);
  const field = (
    name: 'phoneNumberId' | 'accessToken' | 'appSecret' | 'templatePrefix',
  ): ComponentProps<typeof TextField> => ({
    ...PLAIN,
    ...form.bind(name),
    label: t(`whatsapp.${name}`),
    hint: t(`whatsapp.${name}Hint`),
    error: errorIn(name),
  });
  return (
    <FormDialog
      {...{ action, onClose }}
      title={t('editTitle', { channel: CHANNEL_NAMES.whatsapp })}
      description={t('secrets')}
      fields={Object.keys(body)}
    >
      <TextField data-autofocus inputMode="numeric" {...field('phoneNumberId')} />
      <SecretField kept={whatsapp !== null} {...field('accessToken')} />
      <SecretField optional kept={whatsapp?.hasAppSecret ?? false} {...field('appSecret')} />
      <TextField {...field('templatePrefix')} />
      <Checkbox
        label={t('whatsapp.english')}
        hint={t('whatsapp.englishHint')}
        checked={englishTemplates}
        onChange={({ target }) => form.set({ englishTemplates: target.checked })}
      />
    </FormDialog>
  );
}

export function SmsDialog({ accounts: { sms }, onClose }: DialogProps): ReactNode {
  const t = useText();
  const blank = { accountSid: '', sender: '', deliveryReports: location.protocol === 'https:', version: 0 };
  const form = useForm({ ...(sms ?? blank), sender: phoneText(sms?.sender ?? ''), authToken: '' });
  const { accountSid, sender, deliveryReports, authToken } = form.values;
  const body = { accountSid, sender, deliveryReports, authToken: unlessBlank(authToken) };
  const action = useAction(() => api('PUT /channels/sms', { body, version: form.version }), {
    form,
    done: t('saved'),
    onDone: onClose,
  });
  const errorIn = useFieldError(action.error);
  const field = (name: 'accountSid' | 'authToken' | 'sender'): ComponentProps<typeof TextField> => ({
    ...PLAIN,
    ...form.bind(name),
    label: t(`sms.${name}`),
    error: errorIn(name),
  });
  return (
    <FormDialog
      {...{ action, onClose }}
      title={t('editTitle', { channel: CHANNEL_NAMES.sms })}
      description={t('secrets')}
      fields={Object.keys(body)}
    >
      <TextField data-autofocus hint={t('sms.accountSidHint')} {...field('accountSid')} />
      <SecretField kept={sms !== null} {...field('authToken')} />
      <TextField hint={t('sms.senderHint')} {...field('sender')} />
      <Checkbox
        label={t('sms.deliveryReports')}
        hint={t('sms.deliveryReportsHint')}
        checked={deliveryReports}
        onChange={({ target }) => form.set({ deliveryReports: target.checked })}
      />
    </FormDialog>
  );
}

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
  const errorIn = useFieldError(action.error);
  return (
    <FormDialog
      {...{ action, onClose }}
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
        <Alert tone="success">{t(report?.status === 'delivered' ? 'trial.delivered' : 'trial.sent')}</Alert>
      )}
      {failure && (
        <Alert tone="danger" title={t(outcome?.sent ? 'trial.undelivered' : 'trial.refused')}>
          {failure}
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
      {...{ action, onClose }}
      title={t('removeTitle', { channel: CHANNEL_NAMES[channel] })}
      description={t('removeLead')}
      submit={t('remove')}
    />
  );
}
