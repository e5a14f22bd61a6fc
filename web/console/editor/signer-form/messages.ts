import { defineMessages } from '../../../ui/text';

export const useText = defineMessages(
  'signer-form',
  {
    role: 'Assina como',
    noRole: 'Não informar',
    level: 'Nível da assinatura',
    levelHint: {
      simple: 'Basta o link recebido.',
      advanced: 'Confirma código, CPF e data de nascimento.',
      qualified: 'Assina com o próprio certificado ICP-Brasil, que deve ter o CPF informado.',
    },
    more: 'Mais opções',
    attachments: 'Anexos a pedir',
    noAttachments: 'Nenhum',
    redirect: 'Depois de assinar, levar para',
    redirectHint: 'Uma página de um site permitido, como {{origin}}/obrigado.',
    language: 'Idioma',
    defaultLanguage: 'O da empresa',
    archived: '(arquivado)',
  },
  {
    role: 'Signs as',
    noRole: 'Not stated',
    level: 'Assurance level',
    levelHint: {
      simple: 'The link is enough.',
      advanced: 'Confirms a code, CPF and birth date.',
      qualified: 'Signs with their own ICP-Brasil certificate, which must carry the CPF given for them.',
    },
    more: 'More options',
    attachments: 'Attachments to ask for',
    noAttachments: 'None',
    redirect: 'After signing, go to',
    redirectHint: 'A page of an allowed site, such as {{origin}}/thanks.',
    language: 'Language',
    defaultLanguage: 'The workspace’s',
    archived: '(archived)',
  },
);
