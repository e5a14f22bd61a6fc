import type { ComponentProps, ReactNode } from 'react';
import { CHANNEL_NAMES, phoneText } from '../../../../src/domain/envelopes/channels';
import { Fact, Facts } from '../../../ui/facts';
import { Checkbox, TextField } from '../../../ui/fields';
import { defineMessages } from '../../../ui/text';
import { api } from '../../kit/api';
import { FormDialog } from '../../kit/dialogs';
import { useForm } from '../../kit/form';
import { useAction } from '../../kit/queries';
import { useFieldError } from '../../kit/refusal';
import { useTimes } from '../../kit/times';
import { type Accounts, type ChannelForm, type DialogProps, PLAIN, SecretField, unlessBlank } from './channel-form';
import { useText } from './messages';

const useWords = defineMessages(
  'channel-sms',
  {
    lead: 'Pela Twilio.',
    accountSid: 'Account SID',
    accountSidHint: 'Começa com AC.',
    authToken: 'Auth Token',
    sender: 'Remetente',
    senderHint: 'Um número da Twilio, com + e o código do país, ou o SID de um Messaging Service (MG…).',
    deliveryReports: 'Saber das mensagens não entregues',
    deliveryReportsHint: 'A Twilio precisa alcançar este servidor pela internet.',
  },
  {
    lead: 'Through Twilio.',
    accountSid: 'Account SID',
    accountSidHint: 'It starts with AC.',
    authToken: 'Auth Token',
    sender: 'Sender',
    senderHint: 'A Twilio number, with + and the country code, or the SID of a Messaging Service (MG…).',
    deliveryReports: 'Hear of undelivered messages',
    deliveryReportsHint: 'Twilio must be able to reach this server over the internet.',
  },
);

export const sms: ChannelForm = {
  useWords,
  Dialog: SmsDialog,
  Details: ({ accounts }) => accounts.sms && <Sms {...accounts.sms} />,
};

function SmsDialog({ accounts: { sms }, onClose }: DialogProps): ReactNode {
  const t = useText();
  const words = useWords();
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
    label: words(name),
    error: errorIn(name),
  });
  return (
    <FormDialog
      action={action}
      onClose={onClose}
      title={t('editTitle', { channel: CHANNEL_NAMES.sms })}
      description={t('secrets')}
      fields={Object.keys(body)}
    >
      <TextField data-autofocus hint={words('accountSidHint')} {...field('accountSid')} />
      <SecretField kept={sms !== null} {...field('authToken')} />
      <TextField hint={words('senderHint')} {...field('sender')} />
      <Checkbox
        label={words('deliveryReports')}
        hint={words('deliveryReportsHint')}
        checked={deliveryReports}
        onChange={({ target }) => form.set({ deliveryReports: target.checked })}
      />
    </FormDialog>
  );
}

function Sms({ accountSid, sender, deliveryReports, updatedAt }: NonNullable<Accounts['sms']>): ReactNode {
  const t = useText();
  const words = useWords();
  const times = useTimes();
  return (
    <Facts className="-my-2.5 wrap-anywhere">
      <Fact label={words('accountSid')}>{accountSid}</Fact>
      <Fact label={words('sender')}>{phoneText(sender)}</Fact>
      <Fact label={t('reports')}>{t(deliveryReports ? 'reportsOn' : 'reportsOff')}</Fact>
      <Fact label={t('changed')}>{times.dateTime(updatedAt)}</Fact>
    </Facts>
  );
}
