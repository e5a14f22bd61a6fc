import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  checkFillings,
  createFromTemplate,
  deleteTemplate,
  readPlainFile,
  setOpenToApi,
} from '../../../src/features/authoring/index.js';
import { ANA, BRUNO, IDENTITY } from '../../support/envelope-api.js';
import { outcome, succeeded } from '../../support/http.js';
import { inkBox, pageTexts, qpdfCheck, renderPages } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { filledFormPdf, ownerPasswordPdf, samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signAll, signerAt } from '../../support/signer.js';
import { BOX, makeTemplate, WITNESS } from '../../support/templates.js';

const server = await useServer();
const { context } = server;
const workspace = await server.workspace({ owner: { saved_signature: 'Olga Lima' } });
const { api, owner } = workspace;

async function opened(parts = {}, { owner: member, unit_id } = workspace) {
  const template = await makeTemplate(context, member, unit_id, parts);
  await setOpenToApi(context, { member, id: template.id, version: 1 }, true);
  return template;
}

const TENANT = { ...ANA, slot: 'Inquilino' };
const GUARANTOR = { ...BRUNO, slot: 'Fiador' };
const VALUES = { Imóvel: 'Rua das Acácias, 302', Aluguel: 'R$ 2.500,00' };
const EXTRA = { type: 'signature', page: 'last', x: 0.6, y: 0.9, width: 0.3, height: 0.05 };
const from = ({ id }, parts = {}) => ({
  file: undefined,
  title: undefined,
  template_id: id,
  signers: [TENANT],
  variables: VALUES,
  ...parts,
});
const original = async ({ id }) => (await api.artifact(id, 'original')).bytes;
const fieldsOf = (envelopeId: string) =>
  server.db.selectFrom('fields').selectAll().where('envelopeId', '=', envelopeId).orderBy('position').execute();

const lease = await opened({
  title: 'Locação {{ imovel }} — {{Inquilino}}',
  message: 'Contrato {{Número}}.',
  signingOrder: 'sequential',
  slots: [
    { name: 'Inquilino' },
    { name: 'Fiador', optional: true, level: 'advanced' },
    { name: 'Testemunha', routingOrder: 2, person: WITNESS },
  ],
  boxes: [
    { name: 'Imóvel' },
    { name: 'Aluguel', width: 0.2 },
    { name: 'Observações', required: false },
    { name: 'Endereço do fiador', slot: 'Fiador' },
    { name: 'CPF', slot: 'Fiador', detail: 'cpf' },
    { name: 'Nome', slot: 'Testemunha', detail: 'name' },
  ],
});
const leaseWith = (variables = {}, parts = {}) =>
  from(lease, { variables: { ...VALUES, Número: 17, ...variables }, ...parts });

test('only the templates opened to the API are listed, a page at a time, and only to their workspace', async () => {
  const own = await server.workspace({ api_keys: [{ name: 'erp' }, { name: 'hooks', scopes: ['webhooks:read'] }] });
  const closed = await makeTemplate(context, own.owner, own.unit_id);
  const [older, newer] = [await opened({}, own), await opened({}, own)];
  const first = succeeded(await own.api.get('/templates?limit=1'));
  const second = succeeded(await own.api.get(`/templates?cursor=${first.next_cursor}`));
  expect([first, second].map(({ data, has_more }) => [data.map(({ id }) => id), has_more])).toEqual([
    [[newer.id], true],
    [[older.id], false],
  ]);
  for (const { id } of [closed, lease, { id: 'nonsense' }]) {
    expect(outcome(await own.api.get(`/templates/${id}`))).toBe('404 template_not_found');
    expect(outcome(await own.api.create(from({ id })))).toBe('404 template_not_found');
  }
  expect(outcome(await own.apis[1].get('/templates'))).toBe('403 insufficient_scope');
});

test('a template tells a program what to fill, and nothing of its fixed people', async () => {
  const { body, bytes } = await api.get(`/templates/${lease.id}`);
  expect(body.slots).toMatchObject([
    { name: 'Inquilino', optional: false, fixed: false, printed: [] },
    { name: 'Fiador', optional: true, assurance_level: 'advanced', printed: ['document_number'] },
    { name: 'Testemunha', fixed: true, routing_order: 2 },
  ]);
  expect(body.variables).toEqual([
    { name: 'Imóvel', required: true, slot: null },
    { name: 'Aluguel', required: true, slot: null },
    { name: 'Observações', required: false, slot: null },
    { name: 'Endereço do fiador', required: true, slot: 'Fiador' },
    { name: 'Número', required: true, slot: null },
  ]);
  expect(String(bytes)).not.toContain('teresa');
});

describe.skipIf(lacks('pdftotext', 'pdftoppm', 'qpdf'))('the document', () => {
  test('has its variables from sealing to certification, and later lanes wait without a link', async () => {
    const signers = [{ ...GUARANTOR, ...IDENTITY, document_number: 52998224725, slot: 'FIADOR' }, TENANT];
    const envelope = await api.send(
      leaseWith({ endereco_do_fiador: '\u202aAv.\u00a0Ipi\u00adranga, 9\u202c\r\n' }, { signers }),
    );
    expect(envelope).toMatchObject({
      title: 'Locação Rua das Acácias, 302 — Ana Souza',
      message: 'Contrato 17.',
      signing_order: 'sequential',
    });
    expect(envelope.signers.map((one) => [one.name, one.assurance_level, one.signing_url !== null])).toEqual([
      [ANA.name, 'simple', true],
      [BRUNO.name, 'advanced', true],
      [WITNESS.name, 'simple', false],
    ]);
    const printed = 'Rua das Acácias, 302 R$ 2.500,00 Av. Ipiranga, 9 529.982.247-25 Teresa Nogueira';
    expect(await pageTexts(await original(envelope))).toEqual([`Contrato de teste Page 1 ${printed}`]);

    const alone = await api.send(leaseWith());
    await signAll(alone);
    const { signers: invited } = succeeded(
      await api.post(`/envelopes/${alone.id}/signers/${alone.signers[1].id}/resend`),
    );
    succeeded(await signerAt(invited[1].signing_url).sign());
    const certified = (await api.artifact(alone.id, 'signed')).bytes;
    expect((await pageTexts(certified))[0]).toContain('Rua das Acácias, 302 R$ 2.500,00 Teresa Nogueira');
    expect((await qpdfCheck(certified)).result).toBe('clean');
    // The guarantor's field went with the empty slot, and the witness kept their own.
    expect((await fieldsOf(alone.id)).map(({ signerId, y }) => [signerId, y])).toEqual([
      [alone.signers[0].id, 0.6],
      [alone.signers[1].id, 0.72],
    ]);
  });

  test('takes text whole and inside its box, on a turned page too, or refuses it', async () => {
    const place = { x: 0.2, y: 0.3, width: 0.3, height: 0.1 };
    const boxes = ['left', 'center', 'right'].map((align, index) => {
      return { name: 'Cláusula', ...place, page: index + 1, align, bold: index === 2 };
    });
    const files = [];
    for (const rotate of [0, 90, 270]) files.push(await samplePdf({ rotate, size: [600, 600] }));
    const template = await opened({ files, boxes, fields: [] });
    const word = fc.stringMatching(/^[A-WÀ-Öa-zà-ö0-9.,()$%\\]{1,14}$/);
    const texts = fc.sample(fc.array(word, { minLength: 12, maxLength: 26, size: 'max' }), { seed: 7, numRuns: 2 });
    const outcomes = new Set();
    for (const text of [...texts.map((words) => words.join(' ')), 'W'.repeat(70), 'W'.repeat(80)]) {
      const answer = await api.create(from(template, { variables: { clausula: text } }));
      outcomes.add(outcome(answer));
      if (answer.status !== 201) continue;
      const pdf = await original(answer.body);
      for (const page of await pageTexts(pdf)) expect(page.replaceAll(' ', '')).toContain(text.replaceAll(' ', ''));
      for (const [index, picture] of (await renderPages(pdf)).entries()) {
        const [blank] = await renderPages(files[index]);
        const ink = inkBox({
          ...picture,
          rgb: picture.rgb.map((value, at) => (value === blank.rgb[at] ? 255 : value)),
        });
        const margins = [ink.left - 120, ink.top - 180, 300 - ink.right, 240 - ink.bottom];
        expect(Math.min(...margins), text).toBeGreaterThanOrEqual(-1);
        if (index !== 1) expect(margins[index], text).toBeLessThan(3);
      }
    }
    expect([...outcomes].sort()).toEqual(['201', '422 variable_does_not_fit']);
  });

  test('may come from a form or a locked PDF, and outlives its template', async () => {
    const files = [await filledFormPdf({ nome: 'Já preenchido' }), await ownerPasswordPdf({ pages: 2 })];
    const template = await opened({ files, boxes: [{ name: 'Imóvel' }, { name: 'Aluguel', page: 3 }] });
    const envelope = await api.send(from(template, { title: 'Meu título' }));
    await deleteTemplate(context, { member: owner, id: template.id, version: 2 });
    const pages = await pageTexts(await original(envelope));
    expect(pages).toEqual([
      expect.stringMatching(/Já preenchido.*Rua das Acácias/),
      'Contrato de teste Page 1',
      'Contrato de teste Page 2 R$ 2.500,00',
    ]);
    expect(envelope.title).toBe('Meu título');
  });

  test('loses its own tags each time, and keeps a variable that looks like one', async () => {
    const template = await opened({ files: [await samplePdf({ text: 'Eu {{signature:1}} assino' })], hidesTags: true });
    for (const Aluguel of ['{ {data:1}}', '{{date:1}}']) {
      const envelope = await api.send(from(template, { variables: { Imóvel: 'Casa', Aluguel } }));
      expect(await pageTexts(await original(envelope))).toEqual([`Eu assino Page 1 Casa ${Aluguel}`]);
    }
  });

  test("may be the sender's own, whose last page takes what was on the template's last", async () => {
    const boxes = [
      { name: 'Imóvel', page: 2 },
      { name: 'Aluguel', page: 3 },
    ];
    const template = await opened({ files: [await samplePdf({ pages: 3 })], boxes });
    const own = async (pages: number) => ({
      signers: [TENANT],
      variables: VALUES,
      file: await readPlainFile(context, 'meu.pdf', () => samplePdf({ pages, text: 'Meu' })),
    });
    const { envelopeId } = await createFromTemplate(context, owner, template, { filling: await own(4) });
    const file = await server.db
      .selectFrom('artifacts')
      .selectAll()
      .where('envelopeId', '=', envelopeId)
      .executeTakeFirst();
    expect(await pageTexts(await context.storage.read(file))).toEqual([
      'Meu Page 1',
      'Meu Page 2 Rua das Acácias, 302',
      'Meu Page 3',
      'Meu Page 4 R$ 2.500,00',
    ]);
    expect(await checkFillings(context, template, [await own(1)])).toMatchObject([[{ code: 'field_out_of_bounds' }]]);
  });
});

test.each([
  ['422 variable_does_not_fit', 'variables.Aluguel', leaseWith({ Aluguel: 'Dois mil e quinhentos reais por mês' })],
  ['422 variable_does_not_fit', 'variables.Imóvel', leaseWith({ Imóvel: 'Duas\nlinhas' })],
  ['422 variable_does_not_fit', 'variables.Número', leaseWith({ Número: '7'.repeat(2000) })],
  ['422 variable_not_printable', 'variables.Imóvel', leaseWith({ Imóvel: 'Casa 🏠' })],
  ['422 variable_missing', 'variables.Imóvel', leaseWith({ Imóvel: ' ' })],
  [
    '422 variable_missing',
    'variables.Endereço do fiador',
    leaseWith({}, { signers: [TENANT, { ...GUARANTOR, ...IDENTITY }] }),
  ],
  ['422 variable_unknown', 'variables.Aluguer', leaseWith({ Aluguer: '1' })],
  ['400 invalid_parameter', 'variables.Imóvel', leaseWith({ imovel: 'Outra rua' })],
  ['400 invalid_parameter', 'variables.Imóvel', leaseWith({ Imóvel: 'a\u0007' })],
  ['400 invalid_parameter', 'variables.Aluguel', leaseWith({ Aluguel: 2500.5 })],
  ['422 slot_missing', 'signers', leaseWith({}, { signers: undefined })],
  ['422 slot_missing', 'signers', leaseWith({ 'Endereço do fiador': 'Sem fiador' })],
  ['422 slot_unknown', 'signers[1].slot', leaseWith({}, { signers: [TENANT, { ...BRUNO, slot: 'Cônjuge' }] })],
  ['422 slot_taken', 'signers[1].slot', leaseWith({}, { signers: [TENANT, { ...BRUNO, slot: 'inquilino' }] })],
  ['422 slot_taken', 'signers[1].slot', leaseWith({}, { signers: [TENANT, { ...BRUNO, slot: 'Testemunha' }] })],
  ['422 duplicate_signer', 'signers[0]', leaseWith({}, { signers: [{ ...TENANT, ...WITNESS }] })],
  ['422 assurance_data_missing', 'signers[0].document_number', leaseWith({}, { signers: [GUARANTOR, TENANT] })],
  [
    '400 invalid_parameter',
    'signers[0].assurance_level',
    leaseWith({}, { signers: [{ ...GUARANTOR, assurance_level: 'simple' }, TENANT] }),
  ],
  ['400 invalid_parameter', 'signers[0].slot', leaseWith({}, { signers: [ANA] })],
  ['400 invalid_parameter', 'file', leaseWith({}, { file: Buffer.from('%PDF-1.7') })],
  ['400 invalid_parameter', 'signing_order', leaseWith({}, { signing_order: 'parallel' })],
  ['400 invalid_parameter', 'placement', leaseWith({}, { placement: 'tags' })],
  ['422 pre_signed_field_missing', 'fields', leaseWith({}, { pre_signed: true })],
  ['422 field_signer_unknown', 'fields[0]', leaseWith({}, { fields: [{ ...EXTRA, signer_index: 1 }] })],
  ['400 invalid_parameter', 'file', { file: undefined, title: undefined, signers: 'not JSON' }],
  ['422 expires_at_in_past', 'expires_at', leaseWith({}, { expires_at: '2001-01-01' })],
  ['400 unknown_field', 'slot', { signers: [TENANT] }],
  ['400 unknown_field', 'variables', { variables: VALUES }],
])('%s names %s, and stores nothing (%#)', async (expected, param, parts) => {
  await server.settle();
  const files = server.storedFiles();
  const answer = await api.create(parts);
  expect([outcome(answer), answer.body.error.param]).toEqual([expected, param]);
  expect(server.storedFiles()).toEqual(files);
});

test('blank template parts beside a file are as if left out', async () => {
  expect(outcome(await api.create({ template_id: '', variables: ' ' }))).toBe('201');
});

test('a refusal lists every fault, and a repeat makes no second envelope', async () => {
  const key = randomUUID();
  const faulty = leaseWith(
    { Imóvel: '', Aluguel: 'x '.repeat(99) },
    { signers: [{ ...TENANT, document_number: '1' }] },
  );
  expect((await api.create(faulty, key)).body.error.meta.faults).toMatchObject([
    { code: 'invalid_document_number', path: 'signers[0].document_number', slot: 'Inquilino' },
    { code: 'variable_missing', variable: 'Imóvel' },
    { code: 'variable_does_not_fit', variable: 'Aluguel' },
  ]);
  const twins = await Promise.all([1, 2, 3].map(() => api.create(leaseWith(), key)));
  expect(new Set(twins.map(({ body }) => body.id)).size).toBe(1);
  expect((await api.create(leaseWith({ Número: 18 }), key)).headers.get('idempotent-mismatch')).toBe('true');
});

test.each([
  [{ redirect_url: 'https://app.example.com' }, 'redirect_url'],
  [{ notification_channel: 'sms', phone: '(11) 91234-5678' }, 'notification_channel'],
  [{ role_id: randomUUID() }, 'role_id'],
])('a signer given out of the order of the slots is blamed at their own place: %j', async (wrong, property) => {
  const signers = [{ ...GUARANTOR, ...IDENTITY, ...wrong }, TENANT];
  const { error } = (await api.create(from(await opened(), { signers }))).body;
  expect(error.param).toBe(`signers[0].${property}`);
  expect(error.message).not.toContain('signers[1]');
});

test("a template's options hold unless the call gives its own", async () => {
  const observers = [{ name: 'Dono', email: 'dono@example.com' }];
  const template = await opened({
    initialsOnEveryPage: true,
    reminderDays: 3,
    deadlineDays: 2,
    observers,
    requireCpf: true,
  });
  const stored = async (parts) => {
    const { id } = await api.send(from(template, parts));
    const envelope = await server.db.selectFrom('envelopes').selectAll().where('id', '=', id).executeTakeFirst();
    const days = Math.floor((envelope.expiresAt - server.clock.now()) / 86_400_000);
    return { ...envelope, days, types: (await fieldsOf(id)).map(({ type }) => type) };
  };
  const common = { title: 'Contrato de locação', requireCpf: true, days: 2 };
  expect(await stored({})).toMatchObject({ ...common, reminderDays: 3, observers, types: ['signature', 'initials'] });
  expect(
    await stored({ initials_on_every_page: false, reminder_days: 0, observers: [], metadata: { a: 'b' } }),
  ).toMatchObject({
    ...common,
    reminderDays: 0,
    observers: [],
    types: ['signature'],
    metadata: { a: 'b' },
  });
});

test("a call's fields and pre-signature join the template's, and its lanes hold", async () => {
  const fields = [
    { ...EXTRA, pre_signed: true },
    { ...EXTRA, type: 'date', signer_index: 0 },
  ];
  const signers = [{ ...GUARANTOR, ...IDENTITY }, TENANT];
  const envelope = await api.send(leaseWith({ 'Endereço do fiador': 'Rua A' }, { signers, fields, pre_signed: true }));
  expect(envelope.signers.map((one) => [one.name, one.pre_signed, one.signing_url !== null])).toEqual([
    [ANA.name, false, true],
    [BRUNO.name, false, true],
    [WITNESS.name, false, false],
    ['Olga Lima', true, false],
  ]);
  const place = (id) => envelope.signers.findIndex((one) => one.id === id);
  expect((await fieldsOf(envelope.id)).map(({ type, signerId }) => `${type} ${place(signerId)}`)).toEqual([
    'signature 3',
    'date 1',
    'signature 0',
    'signature 1',
    'signature 2',
  ]);
  expect((await api.send(from(await opened(), { signing_order: 'parallel' }))).signing_order).toBe('parallel');
});

test('what is written alongside an envelope commits with it, or neither does', async () => {
  const template = await opened({ name: 'Desfeito' });
  const alongside = () => Promise.reject(new Error('No row'));
  const filling = { signers: [TENANT], variables: VALUES };
  await expect(createFromTemplate(context, owner, template, { filling, alongside })).rejects.toThrow('No row');
  expect(await server.db.selectFrom('envelopes').select('id').where('title', '=', 'Desfeito').execute()).toEqual([]);
});

test('5,000 fillings are checked at once, each for its own faults', async () => {
  const fillings = Array.from({ length: 5000 }, (_, row) => ({
    signers: [{ slot: 'Inquilino', name: `Pessoa ${row}`, email: `p${row}@example.com` }],
    variables: { ...VALUES, Número: String(row), Imóvel: row % 1999 === 1 ? 'longe '.repeat(30) : `Apto. ${row}` },
  }));
  const faults = await checkFillings(
    context,
    { ...lease, boxes: [...lease.boxes, { ...BOX, name: 'Imóvel' }] },
    fillings,
  );
  expect(faults.flatMap((found, row) => found.map(({ variable }) => `${row} ${variable}`))).toEqual([
    '1 Imóvel',
    '2000 Imóvel',
    '3999 Imóvel',
  ]);
});
