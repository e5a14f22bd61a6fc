import { expect, test } from 'vitest';
import { composed } from './printout.js';

const textOf = (key: string) => ({ inquilino: 'Ana, a 1.ª', valor: 'R$ 1.500,00' })[key];

test.each([
  ['Fiador: {{Fiador}}.', ''],
  ['Segue o contrato. Fiador: {{Fiador}}. Assine hoje!', 'Segue o contrato. Assine hoje!'],
  ['Aluguel: {{Valor}}\nFiador: {{Fiador}}\nObrigado', 'Aluguel: R$ 1.500,00\nObrigado'],
  ['Olá.\n\nFiador: {{Fiador}}.\n\nAté logo', 'Olá.\n\nAté logo'],
  ['Seu fiador é o Sr. {{Fiador}}.', 'Seu fiador é o Sr. —.'],
  ['Não pague nada antes de falar com {{Fiador}}.', 'Não pague nada antes de falar com —.'],
  ['Não pague: {{Motivo}}', 'Não pague: —'],
  ['Pague {{Valor}}, salvo acordo com {{Fiador}}.', 'Pague R$ 1.500,00, salvo acordo com —.'],
  ['Pague {{Valor}} (mais multa de 10% e {{Taxa}}).', 'Pague R$ 1.500,00 (mais multa de 10% e —).'],
  ['Assine hoje. {{Observação}}', 'Assine hoje.'],
  ['Para {{Inquilino}} {{Sobrenome}}.', 'Para Ana, a 1.ª.'],
  ['Aluguel: {{Valor}}, fiador: {{Fiador}}.', 'Aluguel: R$ 1.500,00.'],
  ['Fiador: {{Fiador}}; Aluguel: {{Valor}}.', 'Aluguel: R$ 1.500,00.'],
  ['Aluguel: {{Valor}} Fiador: {{Fiador}}', 'Aluguel: R$ 1.500,00'],
  ['Olá, {{Inquilino}} e {{Fiador}}, assinem.', 'Olá, Ana, a 1.ª, assinem.'],
  ['{{Fiador}} e {{Inquilino}} assinam.', 'Ana, a 1.ª assinam.'],
  ['Olá, {{Fiador}} e {{Inquilino}}.', 'Olá, Ana, a 1.ª.'],
  ['Assine o contrato {{Número}} até sexta.', 'Assine o contrato até sexta.'],
  ['Fiador: {{Fiador}} CPF {{CPF do fiador}}. Obrigado.', 'Obrigado.'],
  ['Assine até sexta (com {{Fiador}}).', 'Assine até sexta.'],
  ['Sem vazios: ( ) , {{Valor}}\n\n\n.', 'Sem vazios: ( ) , R$ 1.500,00\n\n\n.'],
])('the message %j, with no guarantor, is %j', (pattern, expected) => {
  expect(composed('message', pattern, textOf)).toBe(expected);
});

test.each([
  ['Locação – {{Inquilino}} – {{Fiador}}', 'Locação – Ana, a 1.ª'],
  ['Fiança: {{Fiador}}', 'Fiança'],
  ['Contrato {{Fiador}}', 'Contrato'],
  ['Distrato {{Número}} – {{Inquilino}}', 'Distrato – Ana, a 1.ª'],
  ['Locação – fiador: {{Fiador}}', 'Locação'],
  ['Fiador: {{Fiador}}', 'Fiador'],
])('the title %j, with no guarantor, is %j', (pattern, expected) => {
  expect(composed('title', pattern, textOf)).toBe(expected);
});
