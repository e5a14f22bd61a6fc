import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../../src/config.js';
import { HOUR } from '../../../src/domain/time.js';
import { rehashFiles } from '../../../src/features/operations/doctor/rehash.js';
import { makeBackup, restoreBackup } from '../../../src/features/operations/index.js';
import { createLog } from '../../../src/platform/log.js';
import { addMember, ifMatch } from '../../support/console.js';
import { JOAO, MARIA, SIGNATURE, workspaceWithDesk } from '../../support/console-envelopes.js';
import { outcome, succeeded } from '../../support/http.js';
import { newInstallation } from '../../support/installation.js';
import { pageTexts } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { ownerPasswordPdf, passwordPdf, samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { BOX, makeTemplate, WITNESS } from '../../support/templates.js';

const server = await useServer({ settings: { BACKUP_PASSPHRASE: 'três tigres tristes' } });
const { context } = server;
const workspace = await workspaceWithDesk(server);
const { desk, owner, unit_id: unitId } = workspace;
const { client } = desk;

const SLOT = { optional: false, level: 'simple', routingOrder: 1, roleId: null, attachmentGroupId: null, person: null };
const DETAILS = {
  name: 'Locação',
  title: null,
  message: '',
  unitId,
  folderId: null,
  requireCpf: false,
  deadlineDays: null,
  reminderDays: null,
  observers: [],
};

const read = async ({ id }, who = client) => succeeded(await who.get(`/templates/${id}`));
const made = async (parts = {}) => read(await makeTemplate(context, owner, unitId, parts));
const put = ({ id, version }, part: string, json: object, who = client) =>
  who.put(`/templates/${id}/${part}`, { json, ...ifMatch(version) });
const putSlots = (template, slots: object[], who = client) =>
  put(template, 'slots', { signingOrder: 'parallel', slots: slots.map((slot) => ({ ...SLOT, ...slot })) }, who);

function upload({ id, version }, bytes: Uint8Array, replaced?: { id: string }) {
  const body = new FormData();
  body.append('file', new Blob([bytes]), 'contrato.pdf');
  const options = { body, ...ifMatch(version) };
  return replaced
    ? client.put(`/templates/${id}/files/${replaced.id}`, options)
    : client.post(`/templates/${id}/files`, options);
}

function use({ id, version }, changes = {}, who = client) {
  const signers = [{ slot: 'Inquilino', name: JOAO.name, email: JOAO.email }];
  const json = { key: randomUUID(), signers, variables: { Imóvel: 'Apto. 302', Aluguel: '900' }, ...changes };
  return who.post(`/templates/${id}/envelopes`, { json, ...ifMatch(version) });
}

test('a template is built in steps, and what is on a page follows its file', async () => {
  let template = succeeded(await client.post('/templates', { json: DETAILS }));
  expect(template.gaps).toEqual(['files', 'slots']);
  expect(outcome(await put(template, 'api', { open: true }))).toBe('422 template_incomplete');
  expect(outcome(await use(template))).toBe('422 template_incomplete');
  const before = server.storedFiles().length;
  expect(outcome(await upload(template, await passwordPdf()))).toBe('422 pdf_password_protected');
  template = succeeded(await upload(template, await ownerPasswordPdf({ pages: 3 })));
  template = succeeded(await upload(template, await samplePdf()));
  expect(server.storedFiles()).toHaveLength(before + 2);

  template = succeeded(await putSlots(template, [{ name: 'Inquilino' }, { name: 'Fiador', optional: true }]));
  const [tenant, guarantor] = template.slots;
  const boxes = [1, 2, 4].map((page) => ({ ...BOX, name: `P${page}`, page, slotId: page === 4 ? guarantor.id : null }));
  const fields = [{ ...SIGNATURE, page: 3, slotId: tenant.id }];
  expect(outcome(await put(template, 'layout', { fields, boxes: [{ ...boxes[0], page: 5 }] }))).toBe(
    '422 field_out_of_bounds',
  );
  expect(outcome(await put(template, 'layout', { fields, boxes: [{ ...boxes[0], slotId: randomUUID() }] }))).toBe(
    '422 field_signer_unknown',
  );
  template = succeeded(await put(template, 'layout', { fields, boxes }));
  expect(template.gaps).toEqual(['signatures']);

  const pages = () =>
    [...template.fields, ...template.boxes].map(({ name = 'signature', page }) => `${name} ${page}`).sort();
  template = succeeded(await upload(template, await samplePdf({ pages: 5 }), template.files[0]));
  expect(pages()).toEqual(['P1 1', 'P2 2', 'P4 6', 'signature 5']);
  template = succeeded(await put(template, 'files', { fileIds: template.files.map(({ id }) => id).reverse() }));
  expect(pages()).toEqual(['P1 2', 'P2 3', 'P4 1', 'signature 6']);
  template = succeeded(await putSlots(template, [{ id: tenant.id, name: 'Locatário' }]));
  expect([pages(), template.gaps]).toEqual([['P1 2', 'P2 3', 'signature 6'], []]);
  expect(outcome(await putSlots({ ...template, version: 1 }, []))).toBe('412 stale_version');
  expect(outcome(await putSlots(template, [{ name: 'Cônjuge' }, { name: 'conjuge' }]))).toBe('409 name_in_use');
});

test.skipIf(lacks('pdftotext'))(
  "a file's tags become the slots' fields, and no envelope shows them, an empty slot's included",
  async () => {
    const files = [await samplePdf({ text: 'Assinam {{signature:1}} e {{signature:2}}' })];
    let template = await made({ files, fields: [] });
    const { fields } = succeeded(await client.post(`/templates/${template.id}/tag-search`));
    const layout = {
      boxes: template.boxes,
      fields: fields.map(({ signerId, ...field }) => ({ ...field, slotId: signerId })),
    };
    template = succeeded(await put(template, 'layout', { ...layout, hidesTags: true }));
    const { envelopeId: id } = succeeded(await use(template));
    expect((await desk.read({ id })).fields).toHaveLength(1);
    const sealed = (await client.get(`/envelopes/${id}/documents/sealed`)).bytes;
    expect(await pageTexts(sealed)).toEqual(['Assinam e Page 1 Apto. 302 900']);
  },
);

test('sending happens once, from the version that was seen, and later edits leave the envelope alone', async () => {
  const template = await made();
  const key = randomUUID();
  const { envelopeId: id } = succeeded(await use(template, { key }));
  const document = async () => (await client.get(`/envelopes/${id}/documents/sealed`)).bytes;
  const [envelope, sealed] = [await desk.read({ id }), await document()];
  expect(envelope).toMatchObject({ status: 'sent', title: 'Contrato de locação', fields: [{ type: 'signature' }] });

  let edited = succeeded(await upload(template, await samplePdf({ text: 'Outro' }), template.files[0]));
  edited = succeeded(await putSlots(edited, [{ name: 'Inquilino' }]));
  expect(succeeded(await use(template, { key })).envelopeId).toBe(id);
  expect(outcome(await use(template))).toBe('412 stale_version');
  const draft = succeeded(await use(edited, { asDraft: true }));
  succeeded(await client.delete(`/templates/${edited.id}`, ifMatch(edited.version)));
  expect(await desk.read({ id })).toMatchObject({ fields: envelope.fields, files: envelope.files });
  expect(await document()).toEqual(sealed);
  expect(succeeded(await desk.send(await desk.read({ id: draft.envelopeId }))).status).toBe('sent');
});

test("a unit's senders use and copy a template, which only its author or an administrator changes", async () => {
  const sender = await addMember(server, workspace, ['send_envelopes']);
  const administrator = await addMember(server, workspace, ['send_envelopes', 'manage_settings']);
  const branch = await workspace.addUnit('Filial');
  const outsider = await addMember(server, workspace, ['send_envelopes', 'manage_settings'], { units: [branch] });
  const template = await made({ name: 'Vistoria de entrada' });
  const path = `/templates/${template.id}`;
  const names = async (who) => succeeded(await who.get('/templates?q=ENTRADA vistória')).items.map(({ name }) => name);
  expect([await names(sender), await names(outsider)]).toEqual([['Vistoria de entrada'], []]);
  for (const answer of [
    await outsider.get(`${path}/files/${template.files[0].id}`),
    await use(template, {}, outsider),
  ]) {
    expect(outcome(answer)).toBe('404 template_not_found');
  }
  expect(outcome(await outsider.post('/templates', { json: DETAILS }))).toBe('422 unit_not_found');

  succeeded(await use(template, {}, sender));
  expect(outcome(await put(template, 'api', { open: true }, sender))).toBe('403 permission_denied');
  expect(outcome(await sender.delete(path, ifMatch(1)))).toBe('403 permission_denied');
  succeeded(await put(template, 'api', { open: true }, administrator));
  const copy = succeeded(await sender.post(`${path}/copy`, { json: { name: 'Minha' } }));
  expect(copy).toMatchObject({ name: 'Minha', mayChange: true, openToApi: false, boxes: template.boxes });
});

test("a fixed person's CPF is kept, never read back, and printed only with leave to see it", async () => {
  const person = { ...WITNESS, cpf: '529.982.247-25' };
  const witness = { name: 'Testemunha', level: 'advanced', person };
  let template = await made({ boxes: [], fields: [] });
  const refused = await putSlots(template, [witness]);
  expect([outcome(refused), refused.body.error.param]).toEqual([
    '422 assurance_data_missing',
    'slots[0].person.birthDate',
  ]);
  template = succeeded(await putSlots(template, [{ ...witness, person: { ...person, birthDate: '23/04/1985' } }]));
  const [{ id: slotId }] = template.slots;
  const answer = await putSlots(template, [{ ...witness, id: slotId, person: WITNESS }, { name: 'Inquilino' }]);
  expect(succeeded(answer).slots[0].person).toEqual({ ...WITNESS, cpfLastFour: '4725', hasBirthDate: true });
  expect(JSON.stringify(await server.db.selectFrom('templates').selectAll().execute())).not.toMatch(
    /52998224725|1985-04/,
  );
  const { envelopeId } = succeeded(await use(answer.body, { variables: {} }));
  expect((await desk.read({ id: envelopeId })).signers[0]).toMatchObject({
    requiredLevel: 'advanced',
    cpfLastFour: '4725',
  });

  const sender = await addMember(server, workspace, ['send_envelopes']);
  const copy = succeeded(await sender.post(`/templates/${template.id}/copy`, { json: { name: 'Cópia' } }));
  const layout = { fields: [], boxes: [{ ...BOX, name: 'CPF', slotId, detail: 'cpf' }] };
  expect(outcome(await put(copy, 'layout', layout, sender))).toBe('403 permission_denied');
  const printing = succeeded(await put(copy, 'layout', layout));

  const other = { ...witness, id: slotId, level: 'simple', person: { name: 'Sara Nunes', email: WITNESS.email } };
  expect(succeeded(await putSlots(printing, [other])).slots[0].person).toMatchObject({
    cpfLastFour: null,
    hasBirthDate: false,
  });
});

test('an envelope becomes a template without its people, and a role stays while a template needs it', async () => {
  const { id: roleId } = succeeded(await client.post('/catalogues/roles', { json: { name: 'Avalista' } }));
  const signers = [JOAO, { ...MARIA, roleId, cpf: '529.982.247-25' }, { ...WITNESS, level: 'simple' }];
  const envelope = await desk.sent({ signers, order: 'sequential' });
  const answer = await desk.act(envelope, 'template', { name: 'Do envelope' });
  const template = succeeded(answer);
  expect(template.slots.map(({ name, routingOrder }) => `${routingOrder} ${name}`)).toEqual([
    '1 Signatário 1',
    '2 Avalista',
    '3 Signatário 2',
  ]);
  expect(template.fields.map(({ slotId }) => slotId)).toEqual(template.slots.map(({ id }) => id));
  expect(String(answer.bytes)).not.toMatch(/example\.com|4725/);

  const unused = succeeded(await client.post('/catalogues/roles', { json: { name: 'Anuente' } }));
  const named = succeeded(await putSlots(await made(), [{ name: 'Inquilino', roleId: unused.id }]));
  const refused = await client.delete(`/catalogues/roles/${unused.id}`, ifMatch(1));
  expect(outcome(refused)).toBe('409 invalid_state');
  expect(refused.body.error.meta.blockers).toEqual([{ kind: 'template', name: named.name }]);
  // Stored data may hold a template whose role is archived.
  await server.db.updateTable('roles').set({ archivedAt: server.clock.now() }).where('id', '=', unused.id).execute();
  expect(outcome(await use(named))).toBe('422 role_not_found');
});

test('the audit log has each act, and one entry for a sitting of nudges', async () => {
  let template = await made({ name: 'Auditado' });
  for (const x of [0.1, 0.2, 0.3]) {
    template = succeeded(await put(template, 'layout', { fields: template.fields, boxes: [{ ...BOX, name: 'A', x }] }));
  }
  for (const open of [true, false]) template = succeeded(await put(template, 'api', { open }));
  succeeded(await client.delete(`/templates/${template.id}`, ifMatch(template.version)));
  const { items } = succeeded(await client.get('/audit?area=envelopes'));
  expect(
    items
      .filter(({ subjectId }) => subjectId === template.id)
      .map(({ sentence, note }) => `${sentence} ${note}`.trim()),
  ).toEqual([
    'Excluiu o modelo “Auditado”',
    'Retirou o modelo “Auditado” da API',
    'Liberou o modelo “Auditado” para a API',
    'Alterou o modelo “Auditado” Mudou: variáveis',
    'Criou o modelo “Auditado”',
  ]);
});

test("a template's file is backed up, checked by the doctor, and removed once no copy names it", async () => {
  const { id, files } = await makeTemplate(context, owner, unitId);
  const [{ storageKey }] = files;
  const copy = succeeded(await client.post(`/templates/${id}/copy`, { json: { name: 'Cópia' } }));
  const holds = (installation) => installation.storedFiles().some((name) => name.includes(storageKey));
  const deleteAndWait = async (templateId: string) => {
    succeeded(await client.delete(`/templates/${templateId}`, ifMatch(1)));
    server.clock.advance(HOUR + 1000);
    await server.settle();
  };
  await deleteAndWait(id);
  expect(holds(server)).toBe(true);

  const [archive, target] = [join(server.dataDir, 'backup.zip'), await newInstallation(null)];
  onTestFinished(target.remove);
  await makeBackup(context, archive);
  const settings = readSettings({ ...target.env, CHANCELA_BACKUP_PASSPHRASE: 'três tigres tristes' });
  await restoreBackup(settings, createLog('silent'), archive);
  expect(holds(target)).toBe(true);

  const lost = await makeTemplate(context, owner, unitId);
  await context.storage.remove(lost.files[0].storageKey);
  expect(JSON.stringify(await rehashFiles(context))).toContain(
    `${lost.files[0].storageKey} (template_files) is missing`,
  );
  await deleteAndWait(copy.id);
  expect(holds(server)).toBe(false);
});
