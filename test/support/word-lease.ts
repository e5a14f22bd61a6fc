// A lease written in Word, with variables in its sentences, a guarantor's clause, a table of items and signature tags.
import { cpfOf, excelCsv } from './bulk.js';
import { type ConsoleClient, ifMatch } from './console.js';
import { fileForm } from './console-envelopes.js';
import { succeeded } from './http.js';
import { docx, paragraph, run, table } from './word-files.js';

const bold = (text: string) => run(text, '<w:b/>');
const spaced = (...pieces: string[]) =>
  paragraph('<w:pPr><w:spacing w:before="200" w:after="200"/><w:jc w:val="both"/></w:pPr>', ...pieces);
const DUTIES =
  'O locatário conservará o imóvel como se fosse seu, pagará em dia as contas de água, luz e condomínio, e o devolverá no estado descrito no laudo de vistoria, salvo o desgaste do uso normal.';

/** With `clauses` of 4 and a few items it has one page. */
export const wordLease = (clauses = 4) =>
  docx(
    [
      spaced(bold('CONTRATO DE LOCAÇÃO RESIDENCIAL')),
      spaced(bold('{{Inquilino.nome}}'), ', CPF {{Inquilino.cpf}}, aluga o imóvel da {{imo', 'vel}}.'),
      spaced(
        'O aluguel é de ',
        bold('{{aluguel | moeda}}'),
        ' ({{aluguel | extenso}}), desde {{inicio | data_extenso}}.',
      ),
      '{{#garagem}}A locação inclui uma vaga de garagem.{{/garagem}}',
      ...Array.from({ length: clauses }, (_, index) => spaced(bold(`Cláusula ${index + 1}. `), DUTIES)),
      '{{#Fiador}}',
      spaced(bold('Fiança. '), '{{Fiador.nome}}, morador da {{endereco_do_fiador}}, responde por este contrato.'),
      '{{/Fiador}}',
      spaced('{{^Fiador}}A garantia é uma caução de três aluguéis.{{/Fiador}}'),
      table([paragraph(bold('Bem')), paragraph(bold('Estado'))], ['{{#bens}}{{bem}}', '{{estado}}{{/bens}}']),
      spaced(' '),
      spaced('Inquilino: {{assinatura:Inquilino}}'),
      spaced(' '),
      spaced('{{#Fiador}}Fiador: {{assinatura:Fiador}}{{/Fiador}}'),
    ],
    { footer: 'Locação da {{imovel}}' },
  );

export async function uploadWordTemplate(client: ConsoleClient, unitId: string, ...files: Uint8Array[]) {
  const unset = { folderId: null, deadlineDays: null, reminderDays: null };
  const json = {
    ...unset,
    name: 'Locação',
    title: 'Locação {{imovel}}',
    message: '',
    unitId,
    requireCpf: false,
    observers: [],
  };
  let template = succeeded(await client.post('/templates', { json }));
  for (const file of files) {
    const upload = { body: fileForm(file, 'Locação.docx'), ...ifMatch(template.version) };
    template = succeeded(await client.post(`/templates/${template.id}/files`, upload));
  }
  return template;
}

/** Every third row has a guarantor. `changed` replaces the cells from the rent on, by row from 0. */
export function wordLeaseRows(count: number, changed: Record<number, string[]> = {}): Buffer {
  const people = ['Nome do inquilino', 'E-mail do inquilino', 'CPF do inquilino', 'Nome do fiador', 'E-mail do fiador'];
  const row = (_, n: number) => [
    ...[`José Conceição ${n}`, `inquilino${n}@example.com`, cpfOf(100_200_300 + n)],
    ...(n % 3 === 0 ? [`Maria Leão ${n}`, `fiador${n}@example.com`, `Rua do Sol, ${n}`] : ['', '', '']),
    `Rua das Acácias, ${n}`,
    ...(changed[n] ?? [`${1500 + n},00`, '01/03/2027', 'não', 'Fogão | novo\nGeladeira | usada']),
  ];
  const header = [...people, 'Endereço do fiador', 'Imóvel', 'Aluguel', 'Início', 'Garagem', 'Bens'];
  return excelCsv([header, ...Array.from({ length: count }, row)]);
}
