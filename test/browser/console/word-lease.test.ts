// Word templates from end to end. The cases share one server, so that LibreOffice starts once.
import { randomUUID } from 'node:crypto';
import sharp from 'sharp';
import { describe, expect, test, vi } from 'vitest';
import { documentShown, expectAccessible, press, see, useBrowser } from '../../support/browser.js';
import { uploadBulk } from '../../support/bulk.js';
import { addMember, ifMatch, openConsole } from '../../support/console.js';
import { fileForm, workspaceWithDesk } from '../../support/console-envelopes.js';
import { ANA, BRUNO } from '../../support/envelope-api.js';
import { outcome, succeeded } from '../../support/http.js';
import { pageTexts } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { docx } from '../../support/word-files.js';
import { uploadWordTemplate, wordLease, wordLeaseRows } from '../../support/word-lease.js';

const server = await useServer();
const lease = await wordLease();

const CPF = '529.982.247-25';
const TENANT = { ...ANA, slot: 'Inquilino', document_number: CPF };
const GUARANTOR = { ...BRUNO, slot: 'Fiador' };
const items = (count: number) => Array.from({ length: count }, (_, n) => ({ bem: `Cadeira ${n}`, estado: 'boa' }));
const VALUES = { imovel: 'Rua das Acácias, 302', aluguel: '2500', inicio: '2027-03-01', bens: items(2) };

const textOf = async (pdf: Uint8Array) => (await pageTexts(pdf)).join(' ').replace(/\s+/g, ' ');
const placesOf = ({ fields, signers }) =>
  fields.map(({ type, page, signerId }) => `${type} ${page} ${signers.find(({ id }) => id === signerId).name}`);

async function leaseDesk(...files: Uint8Array[]) {
  const workspace = await workspaceWithDesk(server);
  const { desk } = workspace;
  const { client } = desk;
  const made = await uploadWordTemplate(client, workspace.unit_id, ...files);
  const edit = ({ id, version }, part: string, json: object) =>
    client.put(`/templates/${id}/${part}`, { json, ...ifMatch(version) });
  const sealed = async ({ id }) => (await client.get(`/envelopes/${id}/documents/sealed`)).bytes;
  return { ...workspace, client, made, edit, sealed };
}

describe.skipIf(lacks('soffice', 'chromium', 'pdftotext'))('a lease written in Word', () => {
  const open = useBrowser();

  test('is uploaded, filled, previewed, mended and sent with twelve photos', async () => {
    const { desk } = await workspaceWithDesk(server);
    const page = await openConsole(open, desk.client, '/templates/new');
    const fill = async (within, values: Record<string, string>) => {
      for (const [label, value] of Object.entries(values)) await within.getByLabel(label, { exact: true }).fill(value);
    };
    const upload = (files) => page.locator('input[type=file]').first().setInputFiles(files);
    await fill(page, { 'Nome do modelo': 'Locação residencial' });
    await press(page, 'Continuar');
    await see(page, 'Quais arquivos');
    await upload({ name: 'Locação.docx', mimeType: '', buffer: lease });
    await page.getByRole('button', { name: 'Substituir Locação.docx' }).waitFor({ timeout: 60_000 });
    await press(page, 'Continuar');
    await page.getByRole('region', { name: 'Signatário 2' }).waitFor();
    await press(page, 'Continuar');
    await documentShown(page);
    await press(page, 'Continuar');
    await page.getByRole('link', { name: 'Usar o modelo' }).click();

    const slot = (name: string) => page.getByRole('region', { name });
    const item = (number: number) => page.getByRole('group', { name: `Bens, item ${number}` });
    await fill(page, { Imovel: 'Rua das Acácias, 302', Aluguel: '2.500', Inicio: '01/03/2027' });
    await page.getByLabel('Garagem').check();
    await fill(item(1), { Bem: 'Fogão', Estado: 'novo' });
    await press(page, 'Adicionar item');
    await fill(item(2), { Bem: 'Geladeira' });
    await fill(slot('Inquilino'), { 'Nome completo': 'João Conceição', 'E-mail': 'joao@example.com' });
    await slot('Inquilino').getByLabel('CPF').fill(CPF);
    await slot('Fiador').getByLabel('Incluir neste envio').check();
    await fill(slot('Fiador'), { 'Nome completo': 'Maria Leão', 'E-mail': 'maria@example.com' });
    await fill(slot('Fiador'), { 'Endereco do fiador': 'Rua do Sol, 7' });
    await press(page, 'Abrir como rascunho');
    await see(page, 'Escreva valores como 2.500,00');
    await see(item(2), 'precisa ser preenchido');
    await see(slot('Prévia'), '[estado]');
    await fill(page, { Aluguel: '2.500,00' });
    await fill(item(2), { Estado: 'usada' });
    await see(slot('Prévia'), 'dois mil e quinhentos reais');
    await slot('Prévia').locator('[aria-busy=false]').waitFor();
    await expectAccessible(page);
    await press(page, 'Abrir como rascunho');

    await page.waitForURL(/envelopes/);
    const id = page.url().split('/').at(-2);
    await page.getByRole('link', { name: 'Arquivos' }).click();
    await see(page, 'Quais arquivos');
    const photo = (hue: number) =>
      sharp({ create: { width: 2016, height: 1512, channels: 3, background: `hsl(${hue}, 40%, 60%)` } })
        .withMetadata({ orientation: hue % 60 ? 6 : 1 })
        .jpeg()
        .toBuffer();
    const photos = Array.from({ length: 12 }, async (_, n) => ({
      name: `IMG_${4100 + n}.jpg`,
      mimeType: 'image/jpeg',
      buffer: await photo(30 * n),
    }));
    await upload(await Promise.all(photos));
    await page.getByLabel('Nome do arquivo').fill('Laudo de vistoria');
    await page.getByLabel('Legenda de IMG_4100.jpg').fill('Sala de estar');
    await press(page, 'Adicionar 12 fotos');
    await page.getByRole('button', { name: /Substituir Laudo de vistoria/ }).waitFor({ timeout: 60_000 });
    await page.getByRole('link', { name: 'Revisão' }).click();
    await press(page, 'Preencher de novo');
    await fill(page, { Aluguel: '2.600,00' });
    await expectAccessible(page);
    await press(page, 'Salvar');
    await see(page, 'Documento preenchido de novo.');
    await press(page, 'Enviar envelope');
    await see(page, 'Envelope enviado.');

    const envelope = await desk.read({ id });
    expect(placesOf(envelope)).toEqual(['signature 1 João Conceição', 'signature 1 Maria Leão']);
    for (const index of [0, 1]) succeeded(await (await desk.asSigner(envelope, index)).sign());
    const certified = await vi.waitUntil(
      () => desk.client.get(`/envelopes/${id}/artifacts/signed`).then(({ status, bytes }) => status === 200 && bytes),
      { timeout: 60_000, interval: 100 },
    );
    expect(envelope.files.map(({ name, pages }) => `${name} ${pages}`)).toEqual([
      'Locação.pdf 1',
      'Laudo de vistoria 12',
    ]);
    const text = await textOf(certified);
    expect(text).toContain(`João Conceição, CPF ${CPF}, aluga o imóvel da Rua das Acácias, 302.`);
    expect(text).toContain('R$ 2.600,00 (dois mil e seiscentos reais), desde 1º de março de 2027.');
    expect(text).toMatch(/vaga de garagem.*Maria Leão, morador da Rua do Sol, 7,.*Geladeira/);
    expect(text).not.toMatch(/\{\{|caução/);
  }, 180_000);

  test('goes through template_id, and its fields follow the text and move those of the next file', async () => {
    const { api, desk, made, edit, sealed } = await leaseDesk(lease, await samplePdf());
    const date = {
      slotId: made.slots[0].id,
      type: 'date',
      x: 0.1,
      y: 0.8,
      width: 0.2,
      height: 0.03,
      required: true,
      label: null,
    };
    const place = (page: number) => edit(made, 'layout', { fields: [{ ...date, page }], boxes: [] });
    expect(outcome(await place(1))).toMatch('field_on_word_page');
    succeeded(await edit(succeeded(await place(made.files[0].pages + 1)), 'api', { open: true }));
    expect(succeeded(await api.get(`/templates/${made.id}`))).toMatchObject({
      slots: [
        { name: 'Inquilino', optional: false, printed: ['name', 'document_number'] },
        { name: 'Fiador', optional: true },
      ],
      variables: [
        { name: 'imovel', required: true },
        { name: 'aluguel', takes: 'amount' },
        { name: 'inicio', takes: 'date' },
        { name: 'garagem', flag: true, required: false },
        { name: 'endereco_do_fiador', slot: 'Fiador' },
        { name: 'bens', columns: ['bem', 'estado'] },
      ],
    });
    const from = (variables: object) => ({
      file: undefined,
      title: undefined,
      template_id: made.id,
      signers: [TENANT],
      variables,
    });
    const refused = await api.create(
      from({ ...VALUES, imovel: null, aluguel: '2.500', garagem: 'talvez', bens: [{ bem: 'Sofá' }] }),
    );
    expect(refused.body.error.meta.faults.map(({ path, code }) => `${path} ${code}`).sort()).toEqual([
      'variables.aluguel variable_invalid',
      'variables.bens[0].estado variable_missing',
      'variables.garagem variable_invalid',
      'variables.imovel variable_missing',
    ]);
    const sent = await api.send(
      from({ ...VALUES, imovel: 'Rua <b>A&B</b> {{aluguel}} {{assinatura:1}}', bens: items(40) }),
    );
    expect(placesOf(await desk.read(sent))).toEqual(['signature 2 Ana Souza', 'date 3 Ana Souza']);
    expect(await textOf(await sealed(sent))).toMatch(
      /Rua <b>A&B<\/b> \{\{aluguel\}\}.*assinatura:1.*caução.*Cadeira 39/,
    );
  });

  test('is filled as the file of a call, which keeps it as the original', async () => {
    const { api, desk, sealed } = await leaseDesk();
    const variables = { ...VALUES, garagem: true, endereco_do_fiador: 'Rua do Sol, 7' };
    const call = { file: lease, placement: 'tags', variables, signers: [GUARANTOR, TENANT] };
    const sent = await api.send(call);
    expect(placesOf(await desk.read(sent))).toEqual(['signature 1 Ana Souza', 'signature 1 Bruno Lima']);
    expect(await textOf(await sealed(sent))).toMatch(/^[^{]*garagem.*Bruno Lima, morador[^{]*$/);
    expect((await api.artifact(sent.id, 'original')).bytes.equals(lease)).toBe(true);
    expect(outcome(await api.create({ ...call, variables: undefined }))).toMatch('variable_missing');
    expect(outcome(await api.create({ ...call, signers: [ANA, GUARANTOR] }))).toMatch('slot_missing');
    const broken = await api.create({ ...call, file: await docx(['O aluguel é de {{aluguel} por mês.']) });
    expect(broken.body.error).toMatchObject({
      code: 'template_tag_invalid',
      meta: { around: expect.stringContaining('por mês') },
    });
  });

  test('goes in bulk, where the review names each fault and shows each row its own PDF', async () => {
    const { client, made, sealed } = await leaseDesk(lease);
    const rows = wordLeaseRows(4, {
      1: ['1.500', '31/02/2027', 'sim', 'Fogão | novo'],
      2: ['900', '01/03/2027', '', 'Fogão'],
    });
    const bulk = await uploadBulk(client, made.id, rows);
    const { version } = await bulk.check();
    expect(await bulk.faults()).toEqual([
      'H3 The Word file cannot read this.',
      'I3 The Word file cannot read this.',
      'K4 The Word file cannot read this.',
    ]);
    const reviewed = await client.get(`${bulk.path}/rows/5/documents/0?version=${version}`);
    expect(await textOf(reviewed.bytes)).toMatch(/José Conceição 3.*R\$ 1\.503,00.*Maria Leão 3.*Geladeira/);
    await bulk.send({ skipFaulty: true });
    const { items: sent } = await bulk.read('/rows?status=sent');
    expect(sent.map(({ number }) => number)).toEqual([2, 5]);
    expect(await pageTexts(await sealed(sent[1].envelope))).toEqual(await pageTexts(reviewed.bytes));
  });

  test('as a draft, is what was previewed, follows its signers, and can be filled again, copied and erased', async () => {
    const { client, desk, made, sealed } = await leaseDesk(lease);
    const signers = [{ ...ANA, slot: 'Inquilino', cpf: CPF }, GUARANTOR];
    const variables = { ...VALUES, imovel: 'casa de Ana Souza {{numero}}', endereco_do_fiador: 'Rua do Sol, 7' };
    const post = async (part: string, json: object) =>
      succeeded(await client.post(`/templates/${made.id}/${part}`, { json, ...ifMatch(made.version) }));
    const preview = await post(`files/${made.files[0].id}/preview`, { signers, variables });
    const { envelopeId: id } = await post('envelopes', { key: randomUUID(), signers, variables, asDraft: true });
    const draft = await desk.read({ id });
    const shown = async ({ id, files }) =>
      textOf((await client.get(`/envelopes/${id}/documents/${files[0].id}`)).bytes);
    expect(await shown(draft)).toBe(await textOf(Buffer.from(preview.pdf, 'base64')));
    expect(draft.fields.map(({ x, y }) => [x, y])).toEqual(preview.fields.map(({ x, y }) => [x, y]));

    const tenant = { id: draft.signers[0].id, name: 'Carla Dias', email: ANA.email, level: 'simple', cpf: CPF };
    const changed = succeeded(await desk.put(draft, 'signers', { signingOrder: 'parallel', signers: [tenant] }));
    expect(await shown(changed)).toMatch(/Carla Dias, CPF.*caução/);
    const review = async () => succeeded(await desk.act(draft, 'rehearsal'));
    expect(await review()).toMatchObject({
      leftovers: [{ text: '{{numero}}', page: 1 }],
      filling: { formerNames: [{ variable: 'imovel', name: 'Ana Souza' }] },
    });
    expect(outcome(await desk.put(changed, 'filling', { variables: { ...VALUES, aluguel: '' } }))).toMatch(
      'variable_missing',
    );
    const refilled = succeeded(await desk.put(changed, 'filling', { variables: { ...VALUES, bens: items(40) } }));
    expect([refilled.title, ...placesOf(refilled)]).toEqual(['Locação Rua das Acácias, 302', 'signature 2 Carla Dias']);
    expect(await review()).toMatchObject({ leftovers: [], filling: { formerNames: [] } });

    const again = succeeded(await desk.act(draft, 'template', { name: 'De novo' }));
    expect([again.variables, again.gaps, again.fields]).toEqual([made.variables, [], []]);
    const copy = succeeded(await desk.act(draft, 'copy'));
    succeeded(await desk.act(draft, 'trash'));
    succeeded(await client.delete(`/envelopes/${id}`));
    const sources = server.db
      .selectFrom('printoutSources')
      .select('envelopeId')
      .where('envelopeId', 'in', [id, copy.id]);
    expect(await sources.execute()).toEqual([{ envelopeId: copy.id }]);
    const sent = succeeded(await desk.send(succeeded(await desk.put(copy, 'filling', { variables: VALUES }))));
    expect(placesOf(sent)).toEqual(['signature 1 Carla Dias']);
    expect(await textOf(await sealed(sent))).not.toContain('Cadeira 2');
  });

  test("prints a fixed person's CPF only for a member who may read it", async () => {
    const workspace = await leaseDesk();
    const { edit, made } = workspace;
    const person = { ...ANA, cpf: CPF };
    const slots = [{ name: 'Inquilino', optional: false, routingOrder: 1, level: 'simple', person }];
    const { id, version } = succeeded(await edit(made, 'slots', { signingOrder: 'parallel', slots }));
    const member = await addMember(server, workspace, ['send_envelopes', 'manage_settings']);
    const upload = await member.post(`/templates/${id}/files`, { body: fileForm(lease), ...ifMatch(version) });
    expect(upload.body.error.message).toContain('see_full_cpf');
  });
});
