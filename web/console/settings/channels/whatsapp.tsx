import type { ComponentProps, ReactNode } from 'react';
import { CHANNEL_NAMES } from '../../../../src/domain/envelopes/channels';
import { Alert } from '../../../ui/alert';
import { Fact, Facts } from '../../../ui/facts';
import { Checkbox, TextField } from '../../../ui/fields';
import { defineMessages } from '../../../ui/text';
import { api } from '../../kit/api';
import { FormDialog } from '../../kit/dialogs';
import { useForm } from '../../kit/form';
import { useAction } from '../../kit/queries';
import { useFieldError } from '../../kit/refusal';
import { Copyable } from '../../kit/secret';
import { useTimes } from '../../kit/times';
import { type Accounts, type ChannelForm, type DialogProps, PLAIN, SecretField, unlessBlank } from './channel-form';
import { useText } from './messages';
import { Templates } from './templates';

const useWords = defineMessages(
  'channel-whatsapp',
  {
    lead: 'Pela Cloud API da Meta, com o número da sua empresa.',
    phoneNumberId: 'ID do número de telefone',
    phoneNumberIdHint: 'Não é o telefone: fica no app da Meta, em WhatsApp › Configuração da API.',
    accessToken: 'Token de acesso',
    accessTokenHint: 'Use o token permanente de um usuário do sistema.',
    appSecret: 'Chave secreta do app',
    appSecretHint: 'Com ela, as falhas que a Meta avisa depois aparecem no signatário.',
    templatePrefix: 'Prefixo dos modelos',
    templatePrefixHint: 'Letras minúsculas, números e _.',
    english: 'Os modelos também foram aprovados em inglês',
    englishHint: 'Sem isso, todos recebem em português.',
    webhook: 'Webhook',
    webhookLead: 'Cadastre estes dois valores no app da Meta e assine o campo “messages”.',
    webhookNeedsSecret:
      'Informe a chave secreta do app para saber das mensagens que a Meta aceitou e não conseguiu entregar.',
    reportsUrl: 'URL de retorno',
    verifyToken: 'Token de verificação',
  },
  {
    lead: 'Through Meta’s Cloud API, from your company’s number.',
    phoneNumberId: 'Phone number ID',
    phoneNumberIdHint: 'Not the number itself: it is in your Meta app, under WhatsApp › API Setup.',
    accessToken: 'Access token',
    accessTokenHint: 'Use the permanent token of a system user.',
    appSecret: 'App secret',
    appSecretHint: 'With it, failures that Meta reports later show on the signer.',
    templatePrefix: 'Template prefix',
    templatePrefixHint: 'Lower-case letters, digits and _.',
    english: 'The templates are approved in English too',
    englishHint: 'Otherwise everyone gets Portuguese.',
    webhook: 'Webhook',
    webhookLead: 'Enter these two values in your Meta app, and subscribe to the “messages” field.',
    webhookNeedsSecret: 'Enter the app secret to hear of messages that Meta accepted and could not deliver.',
    reportsUrl: 'Callback URL',
    verifyToken: 'Verify token',
  },
);

export const whatsApp: ChannelForm = {
  useWords,
  Dialog: WhatsAppDialog,
  Details: ({ accounts: { whatsapp, templates } }) => (
    <>
      {whatsapp && <WhatsApp {...whatsapp} />}
      <Templates templates={templates} />
    </>
  ),
};

function WhatsAppDialog({ accounts: { whatsapp, defaultTemplatePrefix }, onClose }: DialogProps): ReactNode {
  const t = useText();
  const words = useWords();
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
    label: words(name),
    hint: words(`${name}Hint`),
    error: errorIn(name),
  });
  return (
    <FormDialog
      action={action}
      onClose={onClose}
      title={t('editTitle', { channel: CHANNEL_NAMES.whatsapp })}
      description={t('secrets')}
      fields={Object.keys(body)}
    >
      <TextField data-autofocus inputMode="numeric" {...field('phoneNumberId')} />
      <SecretField kept={whatsapp !== null} {...field('accessToken')} />
      <SecretField optional kept={whatsapp?.hasAppSecret ?? false} {...field('appSecret')} />
      <TextField {...field('templatePrefix')} />
      <Checkbox
        label={words('english')}
        hint={words('englishHint')}
        checked={englishTemplates}
        onChange={({ target }) => form.set({ englishTemplates: target.checked })}
      />
    </FormDialog>
  );
}

function WhatsApp(account: NonNullable<Accounts['whatsapp']>): ReactNode {
  const t = useText();
  const words = useWords();
  const times = useTimes();
  return (
    <div className="mb-5 space-y-4">
      <Facts className="-mt-2.5 wrap-anywhere">
        <Fact label={words('phoneNumberId')}>{account.phoneNumberId}</Fact>
        <Fact label={t('changed')}>{times.dateTime(account.updatedAt)}</Fact>
      </Facts>
      {account.hasAppSecret ? (
        <div className="space-y-2 text-sm">
          <h3 className="font-semibold">{words('webhook')}</h3>
          <p className="text-muted">{words('webhookLead')}</p>
          {(['reportsUrl', 'verifyToken'] as const).map((name) => (
            <div key={name}>
              <p className="mb-1 font-medium">{words(name)}</p>
              <Copyable text={account[name]} />
            </div>
          ))}
        </div>
      ) : (
        <Alert tone="warning">{words('webhookNeedsSecret')}</Alert>
      )}
    </div>
  );
}
