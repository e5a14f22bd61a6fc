import { defineMessages } from '../../../ui/text';

export const useTrailText = defineMessages(
  'trail',
  {
    title: 'Trilha de auditoria',
    all: 'Mostrar os {{count}} registros',
    by: 'por {{name}}',
    automatic: 'automático',
    byObserver: 'pelo link de um observador',
    codeInOutbox: 'Registrada como simples: o código foi para a caixa de saída local, que o remetente lê',
    batch_one: 'Pelo painel, com o login {{email}}',
    batch_other: 'Pelo painel, com o login {{email}}, em um lote de {{count}} envelopes',
  },
  {
    title: 'Audit trail',
    all: 'Show all {{count}} entries',
    by: 'by {{name}}',
    automatic: 'automatic',
    byObserver: 'through an observer’s link',
    codeInOutbox: 'Recorded as simple: the code went to the local outbox, which the sender reads',
    batch_one: 'From the console, logged in as {{email}}',
    batch_other: 'From the console, logged in as {{email}}, in a batch of {{count}} envelopes',
  },
);
