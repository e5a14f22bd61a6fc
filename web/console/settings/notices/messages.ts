import { defineMessages } from '../../../ui/text';

export const useText = defineMessages(
  'notices',
  {
    title: 'Avisos',
    lead: 'O que precisa da atenção de um administrador. Cada aviso fica aqui até ser resolvido ou dispensado.',
    banner_one: '{{count}} aviso precisa de atenção',
    banner_other: '{{count}} avisos precisam de atenção',
    see: 'Ver avisos',
    empty: 'Tudo em ordem',
    emptyBody:
      'Se um webhook for desligado, o certificado estiver para vencer ou os e-mails falharem, você saberá por aqui.',
    dismiss: 'Dispensar',
    dismissed: 'Aviso dispensado',
    cause: 'Causa',
    technical: 'Erro original, em inglês, para quem administra o servidor',
    reasons: {
      damaged: 'Um arquivo do envelope está danificado ou sumiu, e precisa ser reposto a partir de um backup.',
      outage: 'O disco, o armazenamento, o banco de dados ou uma autoridade não está respondendo.',
      crash: 'O servidor caiu todas as vezes que tentou gerar o PDF.',
      fault: 'Houve um erro inesperado ao gerar o PDF.',
      authority: 'Uma autoridade não deu uma resposta válida.',
      authorityAt: '{{host}} não deu uma resposta válida.',
    },
    turnOn: 'Religar',
    turnedOn: 'Religado. Agora reenvie as entregas perdidas.',
    dead: 'Ver entregas perdidas',
    retry: 'Tentar de novo',
    retried: 'Nova tentativa iniciada. O aviso some quando ela der certo.',
    envelope: 'Abrir o envelope',
    upload: 'Enviar certificado',
    failedMail: 'Ver envelopes com falha',
    subscription: {
      title: 'A inscrição de {{owner}} em {{host}} foi desligada',
    },
    keyEndpoint: {
      title: 'O webhook “{{name}}”, da chave {{owner}}, foi desligado',
      body: 'Só essa chave pode religá-lo: quem a usa envia status “active” em PATCH /v1/webhooks/{{id}}.',
    },
    webhook_turned_off: {
      title: 'O webhook “{{name}}” foi desligado',
      body: 'Entregas perdidas em sequência: {{dead_deliveries}}. Os novos eventos ficam guardados. Quando o destino voltar, religue e reenvie.',
    },
    mail_failing: {
      title: 'Os e-mails não estão saindo',
      body: 'As mensagens ficam guardadas e saem quando o e-mail voltar, se ainda forem úteis. Peça a quem administra o servidor para rodar “chancela doctor”. Enquanto isso, você pode copiar o link de um signatário na página do envelope.',
    },
    messages_refused: {
      title: 'Várias mensagens seguidas por {{channel}} foram recusadas',
      body: 'Elas não serão tentadas de novo. Se os contatos estão certos, a causa pode estar no servidor ou no provedor. Depois de resolvê-la, reenvie os convites que falharam: eles aparecem no Início.',
    },
    channel_failing: {
      title: 'Mensagens por {{channel}} não estão saindo',
      body: 'Confira as credenciais e envie um teste. Ao salvá-las, as mensagens em espera são tentadas de novo. Convites recusados de vez aparecem no Início, para você reenviar.',
      see: 'Ver as credenciais',
    },
    certification_failed: {
      title: 'Não foi possível certificar {{envelope}}',
      body: 'As assinaturas estão guardadas. Falta só gerar o PDF certificado.',
    },
    job_crashing: {
      title: 'Uma tarefa em segundo plano foi suspensa',
      body: 'O servidor caiu todas as vezes que executou a tarefa “{{job}}”. Ela está guardada, e as demais continuam. Avise quem administra o servidor antes de tentar de novo: ele pode cair mais uma vez.',
      retried: 'Nova tentativa iniciada. O aviso volta se o servidor cair de novo.',
    },
    file_damaged: {
      envelope: 'Um arquivo de {{envelope}} está danificado ou sumiu',
      template: 'Um arquivo do modelo “{{name}}” está danificado ou sumiu',
      bulk_send: 'Um arquivo do envio em lote de “{{name}}” está danificado ou sumiu',
      logo: 'O arquivo do logotipo está danificado ou sumiu',
      body: 'Ele não pode ser aberto, enviado nem assinado. Peça a quem administra o servidor para repor o arquivo {{id}} a partir de um backup. O aviso some quando ele voltar.',
    },
    certificate_expiring: {
      title: 'O certificado da empresa vence em {{date}}',
      body: 'Envie o substituto de “{{name}}” antes disso, ou os documentos passarão a sair com um certificado autoemitido.',
    },
    certificate_expired: {
      title: 'O certificado da empresa venceu em {{date}}',
      body: 'Até você substituir “{{name}}”, os documentos saem com um certificado autoemitido.',
    },
    backup_overdue: {
      title: 'O último backup é de {{date}}',
      body: 'Uma falha do servidor perderia tudo o que foi assinado desde então. Peça a quem o administra para conferir o agendamento de “chancela backup”.',
    },
    certificate_revoked: {
      title: 'O certificado da empresa foi revogado em {{date}}',
      body: 'Até você substituir “{{name}}”, os documentos saem com um certificado autoemitido.',
    },
    timestamp_unavailable: {
      title: 'Documentos saíram sem carimbo do tempo ou sem validação de longo prazo',
      body: 'Uma autoridade ficou fora do ar por 10 minutos. O que faltou é acrescentado aos arquivos quando ela voltar, e a trilha de cada envelope registra o nível alcançado. Peça a quem administra o servidor para rodar “chancela doctor”.',
    },
  },
  {
    title: 'Notices',
    lead: 'What needs an administrator’s attention. Each notice stays until it is dealt with or dismissed.',
    banner_one: '{{count}} notice needs attention',
    banner_other: '{{count}} notices need attention',
    see: 'See notices',
    empty: 'All is well',
    emptyBody: 'If a webhook is turned off, the certificate nears its end or mail fails, you will hear of it here.',
    dismiss: 'Dismiss',
    dismissed: 'Notice dismissed',
    cause: 'Cause',
    technical: 'The original error, for the server’s operator',
    reasons: {
      damaged: 'A file of the envelope is damaged or missing, and must be put back from a backup.',
      outage: 'The disk, the file store, the database or an authority is not answering.',
      crash: 'The server went down each time it tried to make the PDF.',
      fault: 'There was an unexpected error in making the PDF.',
      authority: 'An authority gave no valid answer.',
      authorityAt: '{{host}} gave no valid answer.',
    },
    turnOn: 'Turn on',
    turnedOn: 'Turned on. Now send the dead deliveries again.',
    dead: 'See dead deliveries',
    retry: 'Try again',
    retried: 'Trying again. The notice goes when it succeeds.',
    envelope: 'Open the envelope',
    upload: 'Upload a certificate',
    failedMail: 'See envelopes that failed',
    subscription: {
      title: 'The subscription of {{owner}} at {{host}} was turned off',
    },
    keyEndpoint: {
      title: 'The webhook “{{name}}” of the key {{owner}} was turned off',
      body: 'Only that key can turn it on: whoever holds it sends status “active” to PATCH /v1/webhooks/{{id}}.',
    },
    webhook_turned_off: {
      title: 'The webhook “{{name}}” was turned off',
      body: 'Dead deliveries in a row: {{dead_deliveries}}. New events are being kept. Once the receiver is back, turn it on and send them again.',
    },
    mail_failing: {
      title: 'Mail is not going out',
      body: 'Messages are kept, and leave when mail works again if they are still of use. Ask the server’s operator to run “chancela doctor”. Meanwhile, you can copy a signer’s link from the envelope’s page.',
    },
    messages_refused: {
      title: 'Several {{channel}} messages in a row were refused',
      body: 'They will not be tried again. If the contacts are right, the cause may lie with the server or the provider. Once it is mended, resend the invitations that failed, which Home lists.',
    },
    channel_failing: {
      title: '{{channel}} messages are not going out',
      body: 'Check the credentials and send a test. Saving them tries the waiting messages again. Home lists the invitations that were refused for good, for you to resend.',
      see: 'See the credentials',
    },
    certification_failed: {
      title: '{{envelope}} could not be certified',
      body: 'The signatures are safe. Only the certified PDF is missing.',
    },
    job_crashing: {
      title: 'A background task was stopped',
      body: 'The server went down each time it ran the task “{{job}}”. The task is kept, and the others go on. Tell the server’s operator before you try again: it may go down once more.',
      retried: 'Trying again. The notice comes back if the server goes down again.',
    },
    file_damaged: {
      envelope: 'A file of {{envelope}} is damaged or missing',
      template: 'A file of the template “{{name}}” is damaged or missing',
      bulk_send: 'A file of the bulk send of “{{name}}” is damaged or missing',
      logo: 'The logo’s file is damaged or missing',
      body: 'It can’t be opened, sent or signed. Ask the server’s operator to put back the file {{id}} from a backup. The notice goes when it is back.',
    },
    certificate_expiring: {
      title: 'The company’s certificate expires on {{date}}',
      body: 'Upload the successor of “{{name}}” before then, or documents will start to get a self-issued certificate.',
    },
    certificate_expired: {
      title: 'The company’s certificate expired on {{date}}',
      body: 'Until you replace “{{name}}”, documents get a self-issued certificate.',
    },
    backup_overdue: {
      title: 'The last backup was made on {{date}}',
      body: 'If the server failed, all that was signed since then would be lost. Ask its operator to check the schedule of “chancela backup”.',
    },
    certificate_revoked: {
      title: 'The company’s certificate was revoked on {{date}}',
      body: 'Until you replace “{{name}}”, documents get a self-issued certificate.',
    },
    timestamp_unavailable: {
      title: 'Documents went out without a time stamp or long-term validation',
      body: 'An authority was down for 10 minutes. What the files lack is added once it is back, and each envelope’s trail records the level reached. Ask the server’s operator to run “chancela doctor”.',
    },
  },
);
