import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { SCOPES } from '../../../src/domain/access/scopes.js';
import { raiseNotice } from '../../../src/features/workspaces/index.js';
import { JOAO, uploadAttachment, workspaceWithDesk } from '../../support/console-envelopes.js';
import { envelopeApi } from '../../support/envelope-api.js';
import { call, outcome, succeeded } from '../../support/http.js';
import { postgresUrl } from '../../support/installation.js';
import { useReceiver } from '../../support/receiver.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signAll, signerAt } from '../../support/signer.js';
import { strokePng } from '../../support/signing-cases.js';
import { trailOf, whileTimeFlies } from '../partners/helpers.js';

const receiver = await useReceiver();
const server = await useServer(receiver.reachable());
const workspace = await workspaceWithDesk(server);
const { desk, api } = workspace;
const keeper = envelopeApi(
  server.url,
  succeeded(await desk.client.post('/api-keys', { json: { name: 'Arquivo', scopes: SCOPES } })).token,
);
await server.db.updateTable('apiKeys').set({ rateLimitPerSecond: 100_000 }).execute();

async function erase(envelope) {
  succeeded(await desk.act(envelope, 'trash'));
  succeeded(await desk.client.delete(`/envelopes/${envelope.id}`));
  await server.settle();
}

/** The tables, of all that exist, with a row that matches. */
async function tablesHolding(pattern: RegExp) {
  const holding = [];
  for (const { name } of await server.db.introspection.getTables()) {
    const { rows } = await sql`select * from ${sql.table(name)}`.execute(server.db);
    if (pattern.test(JSON.stringify(rows))) holding.push(name);
  }
  return holding.sort();
}

test('only a draft or a closed envelope goes to the trash, where the API still has it', async () => {
  const envelope = await api.send({ title: 'Descartável' });
  expect(outcome(await desk.act(envelope, 'trash'))).toBe('409 invalid_state');
  succeeded(await desk.act(envelope, 'cancel', { reason: '' }));
  expect(outcome(await desk.client.delete(`/envelopes/${envelope.id}`))).toBe('409 invalid_state');
  succeeded(await desk.act(envelope, 'trash'));
  expect([await desk.titles(), await desk.titles({ trashed: 'true' })]).toEqual([[], ['Descartável']]);
  expect((await api.read(envelope.id)).status).toBe('cancelled');
  succeeded(await desk.act(envelope, 'restore'));
  expect(await desk.titles()).toEqual(['Descartável']);

  const draft = await desk.draft();
  succeeded(await desk.act(draft, 'trash'));
  expect(outcome(await desk.send(await desk.read(draft)))).toBe('409 invalid_state');
});

test('deleting leaves nothing personal in any table or file, and a copy is still recognised', async () => {
  const PERSONAL = /xisto|zebedeu|52998224725/i;
  const stored = server.storedFiles();
  const signer = { name: 'Xisto Zebedeu', email: 'xisto@example.com', level: 'simple', cpf: '529.982.247-25' };
  const draft = await desk.draft({
    title: 'Dívida de Xisto',
    message: 'Caro Xisto',
    signers: [{ ...signer, attachmentGroupId: await workspace.addGroup('RG') }],
  });
  const envelope = succeeded(await desk.send(succeeded(await desk.upload(draft, await samplePdf(), 'xisto.pdf'))));
  const link = await desk.asSigner(envelope);
  await uploadAttachment(link, await samplePdf());
  succeeded(await link.sign({ document_number: signer.cpf }));
  const [{ id, sha256 }] = (await desk.read(envelope)).signers[0].attachments;
  succeeded(await desk.act(envelope, `attachments/${id}/review`, { status: 'verified', sha256 }));
  succeeded(await desk.act(envelope, `signers/${envelope.signers[0].id}/cpf`));
  await server.settle();
  const about = { workspaceId: workspace.workspace_id, subjectId: envelope.id, details: { title: envelope.title } };
  await raiseNotice(server.db, { ...about, kind: 'certification_failed' }, new Date());
  const lookUp = async () => (await call('GET', `${server.url}/api/verify/${envelope.verificationCode}`)).body;
  const { files } = await lookUp();
  expect(await tablesHolding(PERSONAL)).toEqual(expect.arrayContaining(['messages', 'search_words', 'signatures']));

  succeeded(await desk.act(envelope, 'trash'));
  const { hash } = (await desk.trail(envelope)).at(-1);
  await erase(envelope);
  expect(await tablesHolding(PERSONAL)).toEqual([]);
  expect(await tablesHolding(RegExp(envelope.id))).toEqual([
    'artifacts',
    'audit_entries',
    'envelope_files',
    'envelopes',
    'letterheads',
  ]);
  expect(await tablesHolding(RegExp(hash))).toEqual(['envelopes']);
  expect(server.storedFiles()).toEqual(stored);
  expect(await lookUp()).toMatchObject({ deleted: true, status: 'completed', title: null, signers: [], files });
  expect(outcome(await link.get())).toBe('404 link_invalid');
  expect(outcome(await desk.client.get(`/envelopes/${envelope.id}`))).toBe('404 envelope_not_found');
  if (postgresUrl) return;
  const databaseFiles = readdirSync(server.dataDir).filter((name) => name.includes('.sqlite'));
  expect(databaseFiles.filter((name) => PERSONAL.test(readFileSync(join(server.dataDir, name), 'latin1')))).toEqual([]);
});

test("a key's deleted envelope loses its deliveries, and repeating its creation is refused", async () => {
  const inbox = receiver.inbox();
  const json = { name: 'ERP', url: inbox.url, events: ['envelope.declined'] };
  succeeded(await api.post('/webhooks', { json }));
  const parts = {
    title: 'Quitéria',
    signers: [{ name: 'Quitéria', email: 'q@example.com' }],
    metadata: { a: 'Quitéria' },
  };
  const envelope = succeeded(await api.create(parts, 'order-2031-0001'));
  succeeded(await signerAt(envelope.signers[0].signing_url).decline('Não sou Quitéria'));
  await server.settle();
  expect(await tablesHolding(/quit[eé]ria/i)).toContain('deliveries');
  await erase(envelope);
  expect(await tablesHolding(/quit[eé]ria/i)).toEqual([]);
  expect(outcome(await api.get(`/envelopes/${envelope.id}`))).toBe('404 envelope_not_found');
  expect(outcome(await api.create(parts, 'order-2031-0001'))).toBe('409 envelope_deleted');
});

test('a copy has files of its own, and outlives the envelope that it came from', async () => {
  const signers = [{ ...JOAO, level: 'advanced', cpf: '529.982.247-25', birthDate: '23/04/1985' }];
  const declined = await desk.sent({ title: 'Original', signers });
  succeeded(await (await desk.asSigner(declined)).decline());
  const copy = succeeded(await desk.act(declined, 'copy'));
  await erase(declined);
  expect(copy).toMatchObject({
    title: 'Original',
    status: 'draft',
    expiresAt: null,
    files: [{ pages: 1 }],
    signers: [{ status: 'pending', cpfLastFour: '4725', hasBirthDate: true, declineReason: null }],
    fields: [{ signerId: copy.signers[0].id }],
  });
  expect(outcome(await (await desk.asSigner(succeeded(await desk.send(copy)))).get('/document'))).toBe('200');
});

test('a key downloads the attachments of its envelope, and then erases everything personal', async () => {
  const stored = server.storedFiles();
  const signers = [
    { name: 'Ubaldo Reis', email: 'ubaldo@example.com', attachment_group_id: await workspace.addGroup('CNH') },
  ];
  const parts = { title: 'Ubaldo', signers, metadata: { name: 'Ubaldo' } };
  const {
    id,
    verification_code,
    signers: [signer],
  } = succeeded(await keeper.create(parts, 'order-2031-0002'));
  const path = `/envelopes/${id}`;
  const listed = async () => succeeded(await keeper.get(`${path}/attachments`)).data;
  const [asked] = await listed();
  expect(asked).toMatchObject({ signer_id: signer.id, label: 'CNH', status: 'missing', sha256: null });
  const download = () => keeper.get(`${path}/attachments/${asked.id}`);
  expect(outcome(await download())).toBe('404 attachment_not_found');

  const picture = await strokePng();
  await uploadAttachment(signerAt(signer.signing_url), picture);
  succeeded(await signerAt(signer.signing_url).sign());
  const { bytes, headers } = await download();
  expect(bytes.equals(picture)).toBe(true);
  expect(headers.get('content-disposition')).toContain('attachment; filename="CNH-attachment.png"');
  expect(await trailOf(server, id, 'artifact_downloaded')).toEqual([{ kind: 'attachment' }]);
  expect(outcome(await keeper.delete(path))).toBe('409 invalid_state');
  const [{ sha256 }] = await listed();
  succeeded(await desk.act({ id }, `attachments/${asked.id}/review`, { status: 'verified', sha256 }));
  expect(await listed()).toMatchObject([{ status: 'verified', media_type: 'image/png', size: picture.length }]);

  const erasing = () => keeper.delete(path, { headers: { 'idempotency-key': 'erase-0001' } });
  const answers = await Promise.all([erasing(), erasing()]);
  expect(answers.map(succeeded)).toEqual(answers.map(() => ({ id, deleted: true })));
  expect(answers.filter((answer) => answer.headers.has('idempotent-replayed'))).toHaveLength(1);
  await server.settle();
  expect(await tablesHolding(/ubaldo/i)).toEqual([]);
  expect(server.storedFiles()).toEqual(stored);
  const { body } = await call('GET', `${server.url}/api/verify/${verification_code}`);
  expect(body).toMatchObject({ deleted: true, status: 'completed' });
  for (const answer of [await keeper.delete(path), await download()])
    expect(outcome(answer)).toBe('404 envelope_not_found');
  expect(outcome(await keeper.create(parts, 'order-2031-0002'))).toBe('409 envelope_deleted');
  const audited = server.db.selectFrom('auditEntries').selectAll().where('action', '=', 'envelope.deleted');
  expect(JSON.stringify(await audited.where('subjectId', '=', id).execute())).toContain('Arquivo');
});

// It stops the jobs, so it comes last.
test('a key cannot erase an envelope before its signers were sent their copy or the closing notice', async () => {
  const [completed, cancelled] = [await keeper.send(), await keeper.send()];
  await server.settle();
  await server.stopJobs();
  await signAll(completed);
  succeeded(await keeper.post(`/envelopes/${cancelled.id}/cancel`));
  const erasures = Promise.all([completed, cancelled].map(({ id }) => keeper.delete(`/envelopes/${id}`)));
  expect((await whileTimeFlies(server, erasures)).map(outcome)).toEqual(['503 unavailable', '503 unavailable']);
  for (const { id } of [completed, cancelled]) expect((await keeper.read(id)).title).toBe('Contrato');
});
