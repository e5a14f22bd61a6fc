import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { cpfOf, excelCsv, LEASE_HEADER, uploadBulk, zipOf } from '../../support/bulk.js';
import { logIn } from '../../support/console.js';
import { succeeded } from '../../support/http.js';
import { useSmtp } from '../../support/mail.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { makeTemplate, WITNESS } from '../../support/templates.js';

const smtp = await useSmtp();
const server = await useServer({ settings: { SMTP_URL: smtp.url } });

async function scene(parts = {}) {
  const { owner, unit_id } = await server.workspace();
  const template = await makeTemplate(server.context, owner, unit_id, parts);
  const client = await logIn(server, owner);
  async function checked(rows: string[][], zip?: Buffer) {
    const bulk = await uploadBulk(client, template.id, excelCsv(rows));
    if (zip) succeeded(await bulk.edit('put', '/archive', { body: zip }));
    await bulk.check();
    return bulk;
  }
  return { client, checked };
}

const statusesOf = async (bulk) =>
  (await bulk.read('/rows')).items.map(({ status, faults }) => [status, ...faults.map(({ text }) => text)].join(' '));
const SENT = 'faulty Este contrato já foi enviado em lote a estas pessoas.';
const ALIKE = expect.stringMatching(/^held Outro lote já enviou um contrato como este/);
const forgetContracts = (bulk) =>
  server.db.updateTable('bulkRows').set({ contract: null }).where('bulkSendId', '=', bulk.id).execute();

const ANA = ['Ana Araújo', 'ana@example.com', 'Casa 1', 'R$ 1.500,00'];

describe('a spreadsheet that was sent, uploaded again', () => {
  test.each([
    ['', () => {}],
    [', after a release that kept only the whole row’s hash', forgetContracts],
  ])('sends nothing twice, whatever its columns and formats%s', async (_, age) => {
    const slots = [{ name: 'Inquilino' }, { name: 'Fiador', optional: true }, { name: 'Testemunha', person: WITNESS }];
    const { checked } = await scene({ slots });
    const first = await checked([
      [...LEASE_HEADER, 'Celular', 'Mensagem'],
      [...ANA, '11912345678', 'Olá'],
    ]);
    await first.send();
    await age(first);
    const rows = [
      [[...ANA, cpfOf(1e8), 'Locação'], SENT],
      [['ANA ARAUJO', 'Ana@example.com', 'casa 1', '1500'], SENT],
      [ANA.with(1, 'outra@example.com'), ALIKE],
      [[...ANA, '', '', 'Rui Reis', 'rui@example.com'], ALIKE],
      [ANA.with(3, 'R$ 1.500,01'), 'ready'],
      [ANA.with(2, 'Casa 2'), 'ready'],
    ];
    const header = [...LEASE_HEADER, 'CPF do inquilino', 'Título', 'Fiador', 'E-mail do fiador'];
    const reversed = (cells) => header.map((_, at) => cells[at] ?? '').toReversed();
    const again = await checked([header, ...rows.map(([cells]) => cells)].map(reversed));
    expect(await statusesOf(again)).toEqual(rows.map(([, status]) => status));
    expect(await again.read()).toMatchObject({ alreadySent: 2, counts: { faulty: 2 } });
  });

  test('holds a row that only lacks a column of a variable or a signer', async () => {
    const { checked } = await scene({
      boxes: [{ name: 'Imóvel' }, { name: 'Aluguel' }, { name: 'Vaga', required: false }],
    });
    const guarantor = [
      ['Fiador', 'E-mail do fiador'],
      ['Rui Reis', 'rui@example.com'],
    ];
    const rows = [LEASE_HEADER, ANA];
    await (await checked(rows.map((row, at) => [...row, ...guarantor[at], ['Vaga', 'G2'][at]]))).send();
    const withGuarantor = rows.map((row, at) => [...row, ...guarantor[at]]);
    const other = [...ANA, 'Téo Reis', 'teo@example.com'];
    expect(await statusesOf(await checked([...withGuarantor, other]))).toEqual([ALIKE, 'ready']);
    expect(await statusesOf(await checked([...rows, ANA.with(2, 'Casa 2')]))).toEqual([ALIKE, 'ready']);
  });

  test('sends a like contract only once it is confirmed, even if both were checked before either was sent', async () => {
    const { checked } = await scene();
    const namesake = [LEASE_HEADER, ANA.with(1, 'homonima@example.com')];
    const [first, twin] = [await checked([LEASE_HEADER, ANA]), await checked(namesake)];
    await first.send();
    expect((await twin.send()).counts).toMatchObject({ faulty: 1, sent: 0 });
    const again = await checked(namesake);
    succeeded(await again.edit('post', '/confirm', { json: { sharing: 'sent_alike' } }));
    expect((await again.send()).counts).toMatchObject({ faulty: 0, sent: 1 });
  });

  test('knows a row’s own PDF by its content', async () => {
    const { checked } = await scene({ boxes: [] });
    const [march, april] = [await samplePdf({ text: 'Março' }), await samplePdf({ text: 'Abril' })];
    const header = ['Nome', 'E-mail', 'Arquivo'];
    const first = await checked([header, [ANA[0], ANA[1], 'a.pdf']], await zipOf({ 'a.pdf': march }));
    await first.send();
    const rows = [[...header, 'Celular'], ...['a.pdf', 'b.pdf'].map((pdf) => [ANA[0], ANA[1], pdf, '11912345678'])];
    const zip = await zipOf({ 'a.pdf': april, 'b.pdf': march });
    expect(await statusesOf(await checked(rows, zip))).toEqual(['ready', SENT]);
    await forgetContracts(first);
    expect(await statusesOf(await checked(rows, zip))).toEqual(['ready', SENT]);
  });
});

test('two rows that give one person copies of one PDF make one envelope', async () => {
  const { checked } = await scene({ boxes: [] });
  const pdf = await samplePdf({ text: 'Março' });
  const rows = [['Nome', 'E-mail', 'Arquivo'], ...['a.pdf', 'b.pdf'].map((name) => [ANA[0], ANA[1], name])];
  const bulk = await checked(rows, await zipOf({ 'a.pdf': pdf, 'b.pdf': pdf }));
  await bulk.send();
  expect(await statusesOf(bulk)).toEqual(['sent', SENT]);
});

test('a dash or a NaN is no value for a required variable, and an empty slot leaves no stump in the mail', async () => {
  const boxes = [{ name: 'Imóvel', required: false }, { name: 'Aluguel' }];
  const { checked } = await scene({ boxes, message: 'Aluguel: {{Aluguel}}. Fiador: {{Fiador}}.' });
  const rents = [' R$ -   ', '-', 'R$ 0,00', 'n/a', 'N/D', 'NaN', 'R$ NaN', '#N/D'];
  const bulk = await checked([LEASE_HEADER, ...rents.map((rent, n) => [`Eva ${n}`, `eva${n}@example.com`, '-', rent])]);
  expect(await bulk.faults()).toEqual([
    ...['D2', 'D3', 'D5', 'D6'].map((cell) => `${cell} It shows only a dash or “n/a”, and this row needs a value.`),
    ...['D7', 'D8'].map((cell) => `${cell} It shows what a program writes for a missing value, such as NaN or null.`),
    expect.stringMatching(/^D9 .*error/),
  ]);
  await bulk.send({ skipFaulty: true });
  await server.settle();
  const [{ text }] = smtp.to('eva2@example.com');
  expect(text).toContain('Aluguel: R$ 0,00.');
  expect(text).not.toContain('Fiador');
});

test('the results say what became of each signer’s invitation', async () => {
  const slots = [{ name: 'Inquilino' }, { name: 'Fiador', optional: true, channel: 'none' }];
  const { checked, client } = await scene({ slots, boxes: [] });
  smtp.rules.unknownAddresses.add('ivo@example.com');
  const bulk = await checked([
    ['Inquilino', 'E-mail', 'Fiador', 'E-mail'],
    ['Bia', 'bia@example.com'],
    ['Ivo', 'ivo@example.com', 'Rui', 'rui@example.com'],
    ['Léa', 'lea@example.com', 'Téo', 'teo@example.com'],
  ]);
  await bulk.send();
  await server.settle();
  const results = parse((await client.get(`${bulk.path}/csv?locale=en`)).bytes, { bom: true, columns: true });
  expect(results.map(({ Result, Invitations }) => [Result, Invitations])).toEqual([
    ['Sent', 'Bia: Invitation sent.'],
    ['Invitation not delivered', 'Ivo: Invitation not delivered. Rui: No invitation: you deliver the link.'],
    ['No invitation: you deliver the link', 'Léa: Invitation sent. Téo: No invitation: you deliver the link.'],
  ]);
  expect((await bulk.read()).invitations).toEqual({ queued: 0, failed: 1, withdrawn: 0, outbox: 0 });
  expect((await bulk.read('/rows?status=undelivered')).items.map(({ number }) => number)).toEqual([3]);
});
