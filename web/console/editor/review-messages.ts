import { defineMessages } from '../../ui/text';

export const useReviewText = defineMessages(
  'editor-review',
  {
    heading: 'Tudo certo para enviar?',
    intro: 'Depois do envio, os arquivos e os campos não mudam mais.',
    send: 'Enviar envelope',
    sent: 'Envelope enviado.',
    checking: 'Conferindo…',
    blocked: 'Ainda não dá para enviar',
    fix: 'Ir para {{step}}',
    edit: 'Editar',
    editStep: 'Editar {{step}}',
    deadline: 'Prazo até {{date}}',
    cpf: 'Todos informam o CPF',
    none: 'Nenhum',
    preSigned: 'Assina no envio',
    attachments: 'Anexos: {{name}}',
    placed_one: '{{count}} campo posicionado.',
    placed_other: '{{count}} campos posicionados.',
    grid: 'Posição padrão: uma assinatura por pessoa, no fim do documento.',
    initials: 'Rubrica de cada pessoa na margem de todas as páginas.',
    sheetOnly: 'Nada é desenhado nas páginas. As assinaturas aparecem na folha de verificação.',
    outbox: 'Este servidor ainda não envia e-mails. Os convites ficam na caixa de saída local.',
    outboxCodes: 'Os códigos também, e por isso a assinatura avançada será registrada como simples.',
    qualified:
      'Quem assina com certificado ou gov.br terá a própria assinatura digital no PDF, e o certificado mostra o CPF completo a todas as partes. A folha de verificação vai em um arquivo separado.',
    earlier: {
      title: 'Já há assinatura digital neste documento',
      unnamed: 'assinante não identificado',
      append_only:
        'O arquivo segue intacto e as assinaturas anteriores continuam válidas nele. A folha de verificação vai em um arquivo separado.',
      standard:
        'O original assinado vai anexado ao PDF final, sem nenhuma alteração, e é nele que as assinaturas anteriores se validam. As páginas mostram uma cópia simples.',
    },
  },
  {
    heading: 'Ready to send?',
    intro: 'Once it is sent, its files and fields no longer change.',
    send: 'Send the envelope',
    sent: 'Envelope sent.',
    checking: 'Checking…',
    blocked: 'It cannot be sent yet',
    fix: 'Go to {{step}}',
    edit: 'Edit',
    editStep: 'Edit {{step}}',
    deadline: 'Due by {{date}}',
    cpf: 'Everyone gives their CPF',
    none: 'None',
    preSigned: 'Signs on sending',
    attachments: 'Attachments: {{name}}',
    placed_one: '{{count}} field placed.',
    placed_other: '{{count}} fields placed.',
    grid: 'Default positions: one signature for each person, at the end of the document.',
    initials: "Each person's initials in the margin of every page.",
    sheetOnly: 'Nothing is drawn on the pages. The signatures appear on the verification sheet.',
    outbox: 'This server sends no mail yet. The invitations stay in the local outbox.',
    outboxCodes: 'So do the codes, so an advanced signature will be recorded as simple.',
    qualified:
      'Whoever signs with a certificate or gov.br gets their own digital signature in the PDF, and the certificate shows their whole CPF to every party. The verification sheet is a separate file.',
    earlier: {
      title: 'This document already has a digital signature',
      unnamed: 'unnamed signer',
      append_only:
        'The file stays untouched, and its earlier signatures remain valid in it. The verification sheet is a separate file.',
      standard:
        'The signed original is attached to the final PDF, unchanged, and the earlier signatures validate there. The pages show a plain copy.',
    },
  },
);
