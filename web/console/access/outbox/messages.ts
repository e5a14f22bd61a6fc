import { defineMessages } from '../../../ui/text';

export const useText = defineMessages(
  'outbox',
  {
    title: 'Caixa de saída',
    lead: 'Este servidor não envia e-mails, então eles ficam aqui, só para você. Para enviá-los de verdade, defina CHANCELA_SMTP_URL.',
    leadWithSmtp:
      'As mensagens dos envelopes de teste, e o que ficou aqui antes de o servidor passar a enviar e-mails.',
    empty: 'Nenhum e-mail ainda',
    emptyBody: 'Envie um envelope ou convide um usuário, e a mensagem aparece aqui com o link.',
    list: 'Mensagens',
    older: 'Mais antigas',
    newest: 'Mais recentes',
    back: 'Todas as mensagens',
    to: 'Para {{name}}',
    open: 'Abrir o link',
    copy: 'Copiar o link',
    content: 'Conteúdo do e-mail',
  },
  {
    title: 'Local outbox',
    lead: 'This server sends no mail, so it lands here, for you alone. To really send it, set CHANCELA_SMTP_URL.',
    leadWithSmtp: 'The messages of test envelopes, and what landed here before the server began to send mail.',
    empty: 'No mail yet',
    emptyBody: 'Send an envelope or invite a member, and the message shows here with its link.',
    list: 'Messages',
    older: 'Older',
    newest: 'Newest',
    back: 'All messages',
    to: 'To {{name}}',
    open: 'Open the link',
    copy: 'Copy the link',
    content: 'The mail’s content',
  },
);
