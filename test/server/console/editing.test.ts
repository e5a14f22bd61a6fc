import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readSettings } from '../../../src/config.js';
import { LIMITS } from '../../../src/domain/limits.js';
import { HOUR } from '../../../src/domain/time.js';
import { makeBackup, restoreBackup, resume } from '../../../src/features/operations/index.js';
import { findHeldFile } from '../../../src/features/upkeep/index.js';
import { createLog } from '../../../src/platform/log.js';
import { ruleBrokenIn } from '../../../web/console/kit/field-faults';
import { serveHere } from '../../operations/support.js';
import { addMember, ifMatch, logIn } from '../../support/console.js';
import { envelopeDesk, fileForm, JOAO, MARIA, SIGNATURE, workspaceWithDesk } from '../../support/console-envelopes.js';
import { outcome, succeeded } from '../../support/http.js';
import { newInstallation } from '../../support/installation.js';
import { notPdf, samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { makeTemplate } from '../../support/templates.js';

const server = await useServer();
const workspace = await workspaceWithDesk(server);
const { desk, owner, unit_id } = workspace;
const { client } = desk;
const [twoPages, fourPages] = [await samplePdf({ pages: 2 }), await samplePdf({ pages: 4 })];
const idsOf = ({ files }) => files.map(({ id }) => id);
const keyOf = async (table: 'envelopeFiles' | 'templateFiles', id: string) =>
  (await server.db.selectFrom(table).select('storageKey').where('id', '=', id).executeTakeFirstOrThrow()).storageKey;
const isStored = (key: string) => server.storedFiles().some((name) => name.includes(key));

async function pass(ms: number) {
  server.clock.advance(ms);
  await server.settle();
}

async function template(parts = {}) {
  const { id } = await makeTemplate(server.context, owner, unit_id, parts);
  return succeeded(await client.get(`/templates/${id}`));
}

const KINDS = {
  envelopes: {
    table: 'envelopeFiles',
    make: (files) => desk.draft({ files }),
    place: (draft, places) => ['fields', { fields: places.map((at) => ({ ...at, signerId: draft.signers[0].id })) }],
    fileAt: 'documents',
  },
  templates: {
    table: 'templateFiles',
    make: (files) => template({ files }),
    place: ({ slots }, places) => [
      'layout',
      { boxes: [], fields: places.map((at) => ({ ...at, slotId: slots[0].id })) },
    ],
    fileAt: 'files',
  },
} as const;

describe.each(Object.entries(KINDS))('%s', (area, { table, make, place, fileAt }) => {
  const put = ({ id, version }, part: string, json: object) =>
    client.put(`/${area}/${id}/${part}`, { json, ...ifMatch(version) });
  const replace = ({ id, version, files }, bytes: Uint8Array) =>
    client.put(`/${area}/${id}/files/${files[0].id}`, { body: fileForm(bytes, 'novo.pdf'), ...ifMatch(version) });

  test('a removed file can be put back for an hour, and only where it was', async () => {
    const [made, other] = [await make([twoPages, fourPages]), await make([twoPages])];
    const [first, second] = idsOf(made);
    const keys = [await keyOf(table, first), await keyOf(table, second)];
    const bytes = async () => (await client.get(`/${area}/${made.id}/${fileAt}/${first}`)).bytes;
    const original = await bytes();
    const emptied = succeeded(await put(made, 'files', { fileIds: [] }));
    await pass(HOUR - 60_000);
    expect(await findHeldFile(server.db, keys[1])).toMatchObject({
      holder: area.slice(0, -1),
      size: made.files[1].size,
    });
    expect(outcome(await put(other, 'files', { fileIds: [first] }))).toBe('400 invalid_parameter');
    const back = succeeded(await put(emptied, 'files', { fileIds: [first] }));
    expect(back.files).toEqual([made.files[0]]);
    await pass(120_000);
    expect(keys.map(isStored)).toEqual([true, false]);
    expect(await bytes()).toEqual(original);
    expect(outcome(await put(back, 'files', { fileIds: [first, second] }))).toBe('400 invalid_parameter');
  });

  test('a replaced file leaves the fields that fit, and a refused one changes nothing', async () => {
    const made = await make([fourPages, twoPages]);
    const places = [1, 3, 4, 5].map((page) => ({ ...SIGNATURE, page, label: `was on ${page}` }));
    const placed = succeeded(await put(made, ...place(made, places)));
    expect(outcome(await replace(placed, notPdf()))).toBe('422 file_not_pdf');
    const replaced = succeeded(await replace(placed, twoPages));
    expect(replaced.files).toMatchObject([{ name: 'novo.pdf', pages: 2 }, made.files[1]]);
    expect(replaced.fields.map(({ label, page }) => `${label}, is on ${page}`)).toEqual([
      'was on 1, is on 1',
      'was on 4, is on 2',
      'was on 5, is on 3',
    ]);
    expect(succeeded(await put(replaced, 'files', { fileIds: idsOf(made) })).files).toEqual(made.files);
  });

  test('an unfinished step is kept encrypted and apart, until the step is saved', async () => {
    const made = await make([twoPages]);
    const read = async () => succeeded(await client.get(`/${area}/${made.id}/unfinished`));
    succeeded(await put(made, 'unfinished', { step: 'signers', form: '{"name":"Fiadora"}' }));
    expect(await read()).toEqual({ signers: '{"name":"Fiadora"}' });
    expect(succeeded(await client.get(`/${area}/${made.id}`))).toEqual(made);
    expect(JSON.stringify(await server.db.selectFrom('unfinishedSteps').selectAll().execute())).not.toContain(
      'Fiadora',
    );
    const part = area === 'envelopes' ? 'signers' : 'slots';
    succeeded(await put(made, part, { signingOrder: 'parallel', [part]: [] }));
    expect(await read()).toEqual({});
    expect(outcome(await put(made, 'unfinished', { step: 'signers', form: '{}' }))).toBe('412 stale_version');
  });
});

test('no one sends a draft with an unfinished step, not even the partner that made it', async () => {
  const [partner] = workspace.partners;
  const draft = await desk.read(await partner.draft());
  const sendAsPartner = () => partner.post(`/documents/${draft.id}/send`);
  succeeded(await desk.put(draft, 'unfinished', { step: 'signers', form: '{"name":"Fiadora"}' }));
  const refusals = [await desk.act(draft, 'rehearsal'), await desk.send(draft), await sendAsPartner()];
  expect(refusals.map(({ status }) => status)).toEqual([409, 409, 409]);
  expect(String(refusals[2].bytes)).toContain("The draft's signers were left unfinished in the console.");
  succeeded(await desk.put(draft, 'unfinished', { step: 'signers', form: null }));
  succeeded(await sendAsPartner());
  expect((await desk.read(draft)).status).toBe('sent');
});

test('a colleague finishes a step with the CPF and birth date that they cannot read', async () => {
  const [draft, another] = [await desk.draft(), await desk.draft()];
  const colleague = envelopeDesk(await addMember(server, workspace, ['send_envelopes', 'see_unit_envelopes']), unit_id);
  const keep = async (who, form) =>
    succeeded(await who.put(draft, 'unfinished', { step: 'signers', form: JSON.stringify(form) }));
  const seenBy = async (who) =>
    JSON.parse(succeeded(await who.client.get(`/envelopes/${draft.id}/unfinished`)).signers);
  const typed = { name: MARIA.name, cpf: '529.982.247-25', birthDate: '23/04/1985' };
  await keep(desk, typed);
  const form = { ...(await seenBy(colleague)), email: MARIA.email };
  await keep(colleague, form);
  expect([await seenBy(desk), await seenBy(colleague)]).toEqual([{ ...typed, email: MARIA.email }, form]);
  expect(JSON.stringify(form)).not.toMatch(/529\.982|23\/04\/1985/);

  const parties = { signingOrder: 'parallel', signers: [{ ...form, level: 'advanced' }] };
  expect(outcome(await colleague.put(another, 'signers', parties))).toBe('400 invalid_parameter');
  const { signers } = succeeded(await colleague.put(draft, 'signers', parties));
  expect(signers).toMatchObject([{ cpfLastFour: '4725', hasBirthDate: true }]);
});

test('a step that is kept while the draft is being sealed holds the sending back', async () => {
  const draft = await desk.draft();
  const { storage } = server.context;
  const { read } = storage;
  vi.spyOn(storage, 'read').mockImplementationOnce(async (...given) => {
    succeeded(await desk.put(draft, 'unfinished', { step: 'signers', form: '{}' }));
    return read(...given);
  });
  expect(outcome(await desk.send(draft))).toBe('409 invalid_state');
});

test('nothing is undone once the draft is sent, and its removed file still leaves', async () => {
  const draft = await desk.draft({ files: [twoPages, fourPages] });
  const key = await keyOf('envelopeFiles', draft.files[1].id);
  const sent = succeeded(await desk.send(succeeded(await desk.put(draft, 'files', { fileIds: [draft.files[0].id] }))));
  expect(outcome(await desk.put(await desk.read(sent), 'files', { fileIds: idsOf(draft) }))).toBe('409 invalid_state');
  await pass(HOUR + 1000);
  expect([isStored(key), (await desk.read(sent)).files]).toEqual([false, [draft.files[0]]]);
});

test('a restored backup has the removed file and the unfinished step', async () => {
  const draft = await desk.draft({ files: [fourPages] });
  const emptied = succeeded(await desk.put(draft, 'files', { fileIds: [] }));
  succeeded(await desk.put(emptied, 'unfinished', { step: 'signers', form: '{"name":"Fiadora"}' }));
  const [archive, target] = [join(server.dataDir, 'backup.zip'), await newInstallation(null)];
  onTestFinished(target.remove);
  const backupPassphrase = 'três tigres tristes';
  const context = { ...server.context, settings: { ...server.context.settings, backupPassphrase } };
  expect((await makeBackup(context, archive)).faults).toEqual([]);
  await restoreBackup({ ...readSettings(target.env), backupPassphrase }, createLog('silent'), archive, {
    isMove: true,
  });
  const restored = await serveHere(target.env, 'web');
  onTestFinished(restored.close);
  await resume(restored.context, await restored.context.hold(), { newLinks: false });
  const there = envelopeDesk(await logIn(restored, owner), unit_id);
  const path = `/envelopes/${draft.id}`;
  expect(succeeded(await there.client.get(`${path}/unfinished`))).toEqual({ signers: '{"name":"Fiadora"}' });
  succeeded(await there.put(emptied, 'files', { fileIds: idsOf(draft) }));
  expect((await there.client.get(`${path}/documents/${draft.files[0].id}`)).bytes.equals(fourPages)).toBe(true);
});

test('deleting a draft erases its removed files and unfinished steps at once', async () => {
  const draft = await desk.draft();
  const key = await keyOf('envelopeFiles', draft.files[0].id);
  const emptied = succeeded(await desk.put(draft, 'files', { fileIds: [] }));
  succeeded(await desk.put(emptied, 'unfinished', { step: 'details', form: '{}' }));
  succeeded(await desk.act(draft, 'trash'));
  succeeded(await client.delete(`/envelopes/${draft.id}`));
  await server.settle();
  expect(isStored(key)).toBe(false);
  for (const table of ['removedFiles', 'unfinishedSteps'] as const) {
    expect(await server.db.selectFrom(table).selectAll().where('subjectId', '=', draft.id).execute()).toEqual([]);
  }
});

test('a removed file that names a signer stays out once the signers have changed', async () => {
  const { id, version } = await template({ boxes: [{ name: 'Nome', slot: 'Inquilino', detail: 'name' }] });
  const signers = [{ slot: 'Inquilino', name: JOAO.name, email: JOAO.email }];
  const json = { key: randomUUID(), signers, variables: {}, asDraft: true };
  const made = succeeded(await client.post(`/templates/${id}/envelopes`, { json, ...ifMatch(version) }));
  let draft = await desk.read({ id: made.envelopeId });
  const printed = idsOf(draft);
  for (const fileIds of [[], printed, []]) draft = succeeded(await desk.put(draft, 'files', { fileIds }));
  const other = { ...MARIA, id: draft.signers[0].id };
  draft = succeeded(await desk.put(draft, 'signers', { signingOrder: 'parallel', signers: [other] }));
  expect(outcome(await desk.put(draft, 'files', { fileIds: printed }))).toBe('400 invalid_parameter');
});

test('a removed example does not come back as a file that is sent', async () => {
  let made = await template({ ownFiles: true });
  const example = idsOf(made);
  const put = (part: string, json: object) =>
    client.put(`/templates/${made.id}/${part}`, { json, ...ifMatch(made.version) });
  made = succeeded(await put('files', { fileIds: [] }));
  made = succeeded(await put('own-files', { ownFiles: false }));
  expect(outcome(await put('files', { fileIds: example }))).toBe('400 invalid_parameter');
});

test('the console can tell which rule each of these refusals names', async () => {
  const [draft, sent] = [await desk.draft({ files: Array(LIMITS.files).fill(twoPages) }), await desk.sent()];
  const { version } = succeeded(await client.get('/workspace'));
  const items = ['RG', 'rg'].map((label) => ({ label, required: true }));
  const refusals = {
    colour: await client.patch('/workspace', { json: { brandColor: 'verde' }, ...ifMatch(version) }),
    url: await client.post('/webhooks', { json: { name: 'ERP', url: 'https://', events: ['*'] } }),
    repeated: await client.post('/catalogues/attachmentGroups', { json: { name: 'Identidade', items } }),
    later: await desk.put(sent, 'deadline', { expiresAt: new Date(server.clock.now().getTime() + HOUR).toISOString() }),
    files: await desk.upload(draft, twoPages),
    blank: await desk.put(draft, 'signers', { signingOrder: 'parallel', signers: [{ name: 'Rui' }] }),
  };
  const rules = Object.values(refusals).map(({ body }) => ruleBrokenIn(body.error.message).rule);
  expect(rules).toEqual(Object.keys(refusals));
});
