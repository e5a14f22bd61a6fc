import { defineMessages } from '../../ui/text';

export const useStartText = defineMessages(
  'bulk-start',
  {
    lead: 'Um modelo e uma planilha: cada linha vira um envelope.',
    list: {
      none: 'Nenhum envio em lote ainda',
      noneBody:
        'Envie até 5.000 envelopes de uma vez, a partir de um arquivo CSV ou XLSX. Todas as linhas são conferidas antes.',
      spreadsheet: 'Planilha',
      status: 'Situação',
      sent: 'Envelopes',
      sentOf: '{{sent, number}} de {{total, number}}',
      by: 'Quem',
      when: 'Quando',
    },
    new: {
      title: 'Novo envio em lote',
      choose: 'Escolha o modelo que dará origem aos envelopes.',
      lead: 'Nada é enviado antes de você conferir as linhas e confirmar.',
      templates: 'Modelos',
      template: 'Modelo',
      change: 'Trocar o modelo',
      noTemplates: 'Primeiro, crie um modelo',
      noTemplatesBody: 'O modelo diz qual é o documento, quem assina e o que muda de um envelope para outro.',
      toTemplates: 'Ir para Modelos',
      spreadsheet: 'Planilha',
      spreadsheetHint:
        'Um arquivo CSV ou XLSX com uma linha por envelope, até 5.000. Pode ser a planilha que você já usa: no próximo passo você diz o que há em cada coluna.',
      upload: 'Escolher a planilha',
      blank: 'Baixar uma planilha em branco',
    },
  },
  {
    lead: 'A template and a spreadsheet: each row becomes an envelope.',
    list: {
      none: 'No bulk sends yet',
      noneBody: 'Send up to 5,000 envelopes at once from a CSV or XLSX file. Every row is checked first.',
      spreadsheet: 'Spreadsheet',
      status: 'Status',
      sent: 'Envelopes',
      sentOf: '{{sent, number}} of {{total, number}}',
      by: 'Who',
      when: 'When',
    },
    new: {
      title: 'New bulk send',
      choose: 'Choose the template that the envelopes will be made from.',
      lead: 'Nothing is sent until you have checked the rows and confirmed.',
      templates: 'Templates',
      template: 'Template',
      change: 'Change the template',
      noTemplates: 'Make a template first',
      noTemplatesBody:
        'A template says what the document is, who signs, and what changes from one envelope to the next.',
      toTemplates: 'Go to Templates',
      spreadsheet: 'Spreadsheet',
      spreadsheetHint:
        'A CSV or XLSX file with one row for each envelope, up to 5,000. The spreadsheet that you already use will do: in the next step you say what each column holds.',
      upload: 'Choose the spreadsheet',
      blank: 'Download a blank spreadsheet',
    },
  },
);
