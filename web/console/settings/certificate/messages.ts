import { defineMessages } from '../../../ui/text';

export const useText = defineMessages(
  'certificate',
  {
    lead: 'O certificado com que a empresa sela cada documento concluído. É ele que prova que o PDF não foi alterado.',
    inUse: 'Certificado em uso',
    selfIssued: 'Autoemitido',
    own: 'Da empresa',
    selfIssuedTitle: 'Este certificado foi emitido pelo próprio servidor',
    selfIssuedBody:
      'Ele protege o PDF contra alterações, mas leitores como o Adobe Reader dirão que o emissor é desconhecido. Para mudar isso, envie o certificado A1 da empresa.',
    authority: 'Baixar o certificado da autoridade deste servidor',
    setAside: {
      expired: 'O certificado “{{name}}” venceu e deixou de ser usado',
      revoked: 'O certificado “{{name}}” foi revogado e deixou de ser usado',
    },
    subject: 'Titular',
    issuer: 'Emissor',
    validity: 'Validade',
    period: 'De {{from}} a {{to}}',
    serial: 'Número de série',
    upload: 'Enviar certificado',
    uploadLead:
      'Um certificado A1, em arquivo .pfx ou .p12. Ele é testado na hora e guardado cifrado; a senha não é guardada.',
    pick: 'Escolher arquivo',
    noFile: 'Nenhum arquivo escolhido',
    password: 'Senha do certificado',
    submit: 'Usar este certificado',
    uploaded: 'Certificado em uso a partir de agora',
    remove: 'Remover',
    removeTitle: 'Remover o certificado?',
    removeLead:
      'A chave dele é apagada, e os próximos documentos saem com um certificado autoemitido. Os já certificados não mudam.',
    removed: 'Certificado removido',
    time: 'Carimbo do tempo',
    stamped: 'Configurado',
    unstamped: 'Sem carimbo',
    timeOwn:
      'Nenhuma autoridade de carimbo do tempo está configurada. A hora nos documentos é a do relógio da própria empresa, sem confirmação de terceiros. Quem administra o servidor pode indicar uma em CHANCELA_TSA_URL.',
    timeStamped:
      'A hora de cada certificação é atestada por {{host}}. Se ela ficar fora do ar por 10 minutos, o documento sai sem carimbo e você recebe um aviso. O carimbo é acrescentado quando ela voltar.',
    timeUnsuited:
      'Um certificado ICP-Brasil só aceita carimbos da ICP-Brasil, e os de {{host}} não são. A hora nos documentos é a do relógio da própria empresa. Quem administra o servidor pode indicar outra autoridade em CHANCELA_TSA_URL.',
  },
  {
    lead: 'The certificate with which the company seals each completed document. It proves that the PDF was not changed.',
    inUse: 'Certificate in use',
    selfIssued: 'Self-issued',
    own: 'The company’s own',
    selfIssuedTitle: 'This certificate was issued by the server itself',
    selfIssuedBody:
      'It protects the PDF against changes, but viewers such as Adobe Reader will call the issuer unknown. To change that, upload the company’s A1 certificate.',
    authority: 'Download this server’s authority certificate',
    setAside: {
      expired: 'The certificate “{{name}}” has expired and is no longer used',
      revoked: 'The certificate “{{name}}” was revoked and is no longer used',
    },
    subject: 'Holder',
    issuer: 'Issuer',
    validity: 'Valid',
    period: 'From {{from}} to {{to}}',
    serial: 'Serial number',
    upload: 'Upload a certificate',
    uploadLead:
      'An A1 certificate, as a .pfx or .p12 file. It is tried at once and stored encrypted; the password is not kept.',
    pick: 'Choose a file',
    noFile: 'No file chosen',
    password: 'The certificate’s password',
    submit: 'Use this certificate',
    uploaded: 'The certificate is in use from now on',
    remove: 'Remove',
    removeTitle: 'Remove the certificate?',
    removeLead:
      'Its key is erased, and the next documents get a self-issued certificate. Those already certified don’t change.',
    removed: 'Certificate removed',
    time: 'Time stamp',
    stamped: 'Set',
    unstamped: 'None',
    timeOwn:
      'No time-stamp authority is set. The time in documents is the company’s own, and no third party vouches for it. The server’s operator can set one in CHANCELA_TSA_URL.',
    timeStamped:
      'The time of each certification is attested by {{host}}. If it is down for 10 minutes, the document goes out without a stamp and you get a notice. The stamp is added once it is back.',
    timeUnsuited:
      'An ICP-Brasil certificate takes only ICP-Brasil stamps, which those of {{host}} are not. The time in documents is the company’s own. The server’s operator can name another authority in CHANCELA_TSA_URL.',
  },
);
