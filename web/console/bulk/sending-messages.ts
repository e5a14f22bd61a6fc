import { defineMessages } from '../../ui/text';

export const useSendingText = defineMessages(
  'bulk-sending',
  {
    sending: {
      progress_one: '{{sent, number}} de 1 envelope criado',
      progress_other: '{{sent, number}} de {{count, number}} envelopes criados',
      envelopes: 'Envelopes',
      underWay: 'Você pode fechar esta página: o envio continua.',
      done: 'O envio terminou.',
      stopped: 'Os envelopes que saíram continuam valendo. Quem criou o lote pode retomá-lo em até 30 dias.',
      erased: 'Passados 30 dias, os dados das linhas não enviadas foram apagados.',
      queued_one: '1 envelope tem convite que ainda não saiu.',
      queued_other: '{{count, number}} envelopes têm convite que ainda não saiu.',
      failed_one: '1 envelope tem convite não entregue.',
      failed_other: '{{count, number}} envelopes têm convite não entregue.',
      outbox_one: 'O convite de 1 envelope não saiu, pois este servidor não envia e-mails.',
      outbox_other: 'Os convites de {{count, number}} envelopes não saíram, pois este servidor não envia e-mails.',
      stop: 'Interromper',
      resume: 'Retomar',
    },
  },
  {
    sending: {
      progress_one: '{{sent, number}} of 1 envelope created',
      progress_other: '{{sent, number}} of {{count, number}} envelopes created',
      envelopes: 'Envelopes',
      underWay: 'You can close this page: sending goes on.',
      done: 'Sending has finished.',
      stopped: 'The envelopes that went out stay out. Whoever made this bulk send can resume it within 30 days.',
      erased: 'After 30 days, the data of the rows that were not sent was erased.',
      queued_one: '1 envelope has an invitation that has not left yet.',
      queued_other: '{{count, number}} envelopes have an invitation that has not left yet.',
      failed_one: '1 envelope has an invitation that was not delivered.',
      failed_other: '{{count, number}} envelopes have an invitation that was not delivered.',
      outbox_one: '1 envelope’s invitation did not leave, since this server sends no mail.',
      outbox_other: 'The invitations of {{count, number}} envelopes did not leave, since this server sends no mail.',
      stop: 'Stop',
      resume: 'Resume',
    },
  },
);
