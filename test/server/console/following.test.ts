import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../../src/domain/time.js';
import { addMember } from '../../support/console.js';
import { JOAO, MARIA, uploadAttachment, workspaceWithDesk } from '../../support/console-envelopes.js';
import { outcome, succeeded } from '../../support/http.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';

const server = await useServer();
const workspace = await workspaceWithDesk(server);
const { desk } = workspace;
const attachmentGroupId = await workspace.addGroup('RG');
const scan = await samplePdf();
const signerPath = (envelope, index = 0) => `signers/${envelope.signers[index].id}`;
const dayIn = (days: number) => new Date(server.clock.now().getTime() + days * DAY).toISOString().slice(0, 10);

test('a shared link and a reminder leave earlier links working, and a resend ends them', async () => {
  const envelope = await desk.sent({ signers: [JOAO, MARIA], order: 'sequential' });
  const holder = await desk.asSigner(envelope);
  succeeded(await desk.act(envelope, `${signerPath(envelope)}/remind`));
  await server.settle();
  expect((await desk.read(envelope)).signers[0].mail).toMatchObject({ kind: 'reminder', status: 'outbox' });
  expect(outcome(await holder.get())).toBe('200');
  succeeded(await desk.act(envelope, `${signerPath(envelope)}/resend`));
  expect(outcome(await holder.get())).toBe('410 link_replaced');
  expect(outcome(await desk.act(envelope, `${signerPath(envelope, 1)}/link`))).toBe('409 invalid_state');
  const shared = (await desk.trail(envelope)).filter(({ type }) => type === 'link_shared');
  expect(shared).toMatchObject([{ actor: { id: workspace.owner.id } }]);
});

test('a signer is reminded at most once an hour, however many ask at once', async () => {
  const envelope = await desk.sent({ signers: [JOAO, MARIA] });
  const remind = async (index = 0) => outcome(await desk.act(envelope, `${signerPath(envelope, index)}/remind`));
  const pauses = async () => (await desk.read(envelope)).signers.map(({ remindAgainAt }) => remindAgainAt);
  expect((await Promise.all([remind(), remind()])).sort()).toEqual(['200', '429 rate_limited']);
  const [{ at }, ...others] = (await desk.trail(envelope)).filter(({ type }) => type === 'signer_reminded');
  expect([others, await pauses()]).toEqual([[], [new Date(Date.parse(at) + 60 * MINUTE).toISOString(), null]]);
  server.clock.advance(59 * MINUTE);
  expect([await remind(), await remind(1)]).toEqual(['429 rate_limited', '200']);
  server.clock.advance(MINUTE);
  expect([(await pauses())[0], await remind()]).toEqual([null, '200']);
});

test('a correction ends the links, discards the uploads, invites the new address and joins the trail', async () => {
  const envelope = await desk.sent({ signers: [{ ...JOAO, attachmentGroupId }, MARIA] });
  const stranger = await desk.asSigner(envelope);
  const stored = server.storedFiles();
  await uploadAttachment(stranger, scan);
  const identity = { name: JOAO.name, email: 'certo@example.com', cpf: '529.982.247-25' };
  const corrected = succeeded(await desk.put(envelope, signerPath(envelope), identity));
  await server.settle();
  expect(corrected.signers[0]).toMatchObject({ status: 'pending', attachments: [{ status: 'missing', sha256: null }] });
  expect(server.storedFiles()).toEqual(stored);
  expect(outcome(await stranger.get())).toBe('410 link_replaced');
  const corrections = [
    { field: 'email', from: JOAO.email, to: identity.email },
    { field: 'document_number', from: null, to: null },
  ];
  expect((await desk.trail(envelope)).slice(-2)).toMatchObject([
    { type: 'signer_updated', data: { corrections } },
    { type: 'signer_invited', data: { email: identity.email } },
  ]);
  expect(await desk.titles({ q: 'certo' })).toHaveLength(1);

  const holder = await desk.asSigner(envelope);
  expect(succeeded(await desk.put(corrected, signerPath(envelope), identity)).version).toBe(corrected.version);
  expect(outcome(await holder.get())).toBe('200');
  const maria = { name: MARIA.name, email: MARIA.email };
  expect(outcome(await desk.put(corrected, signerPath(envelope), maria))).toBe('422 duplicate_signer');
  succeeded(await (await desk.asSigner(envelope, 1)).sign());
  expect(outcome(await desk.put(corrected, signerPath(envelope, 1), identity))).toBe('409 signer_already_signed');
});

test('correcting someone whose turn has not come invites no one', async () => {
  const envelope = await desk.sent({ signers: [JOAO, MARIA], order: 'sequential' });
  const corrected = succeeded(await desk.put(envelope, signerPath(envelope, 1), { name: 'Mara', email: MARIA.email }));
  expect(corrected.signers[1]).toMatchObject({ name: 'Mara', invitedAt: null, mail: null });
});

test('a full CPF is shown only with an entry in the audit log, which does not hold it', async () => {
  const envelope = await desk.sent({ signers: [{ ...JOAO, cpf: '529.982.247-25' }, MARIA] });
  const show = (index: number) => desk.act(envelope, `${signerPath(envelope, index)}/cpf`);
  expect((await show(0)).body).toEqual({ cpf: '52998224725' });
  expect(outcome(await show(1))).toBe('404 not_found');
  succeeded(await (await desk.asSigner(envelope, 1)).sign({ document_number: '111.444.777-35' }));
  expect((await show(1)).body).toEqual({ cpf: '11144477735' });
  const audited = await server.db.selectFrom('auditEntries').selectAll().where('subjectId', '=', envelope.id).execute();
  expect(audited.map(({ action }) => action)).toEqual(['envelope.cpf_shown', 'envelope.cpf_shown']);
  expect(JSON.stringify(audited)).not.toMatch(/52998224725|11144477735|João/);
});

test('a rejected attachment leaves the queue until it is replaced, and verifying it completes the envelope', async () => {
  const envelope = await desk.sent({ signers: [{ ...JOAO, attachmentGroupId }] });
  const signer = await desk.asSigner(envelope);
  await uploadAttachment(signer, scan);
  succeeded(await signer.sign());
  const queue = async (client = desk.client) => succeeded(await client.get('/review')).items;
  const [first] = await queue();
  const review = (verdict: object) => desk.act(envelope, `attachments/${first.id}/review`, verdict);
  expect(first).toMatchObject({ label: 'RG', signerName: JOAO.name, holdsUpEnvelope: true });
  expect(await queue(await addMember(server, workspace, ['review_attachments']))).toEqual([]);
  expect((await desk.client.get(`/envelopes/${envelope.id}/attachments/${first.id}`)).bytes).toEqual(scan);
  succeeded(await review({ status: 'rejected', reason: 'Ilegível', sha256: first.sha256 }));
  expect(await queue()).toEqual([]);
  await uploadAttachment(signer, await samplePdf({ pages: 2 }));
  expect(outcome(await review({ status: 'verified', sha256: first.sha256 }))).toBe('412 stale_version');
  succeeded(await review({ status: 'verified', sha256: (await queue())[0].sha256 }));
  expect((await desk.read(envelope)).status).toBe('completed');
});

test('a closed envelope can still be moved to a folder of its unit', async () => {
  const envelope = await desk.sent();
  succeeded(await desk.act(envelope, 'cancel', { reason: '' }));
  const canceled = await desk.read(envelope);
  const foreign = await (await workspaceWithDesk(server)).addFolder('Alheia');
  expect(outcome(await desk.put(canceled, 'folder', { folderId: foreign }))).toBe('422 folder_not_found');
  const moved = await desk.put(canceled, 'folder', { folderId: await workspace.addFolder('Arquivo') });
  expect(moved.body).toMatchObject({ status: 'canceled', folder: 'Arquivo' });
});

test('the home page has what waits, what expires, what failed and the counts of each day', async () => {
  const { desk, partnerDraft } = await workspaceWithDesk(server);
  const home = async () => succeeded(await desk.client.get('/home'));
  expect((await home()).hasEnvelopes).toBe(false);
  const sample = succeeded(await desk.client.post('/sample-envelope'));
  await desk.draft({ title: 'Draft', files: [] });
  await desk.sent({ title: 'Soon', expiresAt: dayIn(2) });
  await (await desk.asSigner(await desk.sent({ title: 'Refused' }))).decline();
  await partnerDraft('Broken', { 'cut.pdf': scan.subarray(0, 300) });
  const bounced = await desk.sent({ title: 'Bounced' });
  await server.settle();
  await server.db.updateTable('messages').set({ status: 'failed' }).where('envelopeId', '=', bounced.id).execute();
  expect(await home()).toMatchObject({
    hasEnvelopes: true,
    toSign: [{ id: sample.id }],
    drafts: [{ title: 'Draft' }],
    expiring: [{ title: 'Soon' }],
    failed: [
      { title: 'Broken', failure: 'seal' },
      { title: 'Bounced', failure: 'mail' },
      { title: 'Refused', failure: 'declined' },
    ],
  });
  server.clock.advance(DAY);
  succeeded(await (await desk.asSigner(sample)).sign());
  succeeded(await desk.act(bounced, `${signerPath(bounced)}/resend`));
  const { toSign, failed, activity } = await home();
  expect([toSign.length, failed.length, activity.length]).toEqual([0, 2, 30]);
  expect(activity.slice(-2)).toMatchObject([
    { sent: 4, completed: 0 },
    { sent: 0, completed: 1 },
  ]);
});

test('an extended deadline keeps the same link working, and one that has passed cannot be extended', async () => {
  const envelope = await desk.sent({ expiresAt: dayIn(1) });
  const link = await desk.linkOf(envelope);
  expect(outcome(await desk.put(envelope, 'deadline', { expiresAt: dayIn(1) }))).toBe('400 invalid_parameter');
  const day = dayIn(3);
  const extended = succeeded(await desk.put(envelope, 'deadline', { expiresAt: day }));
  expect(new Date(extended.expiresAt)).toEqual(new Date(`${day}T23:59:59.999-03:00`));
  server.clock.advance(3 * DAY);
  expect(outcome(await signerAt(link).get())).toBe('200');
  server.clock.advance(2 * DAY);
  expect(outcome(await desk.put(extended, 'deadline', { expiresAt: dayIn(9) }))).toBe('409 envelope_closed');
  expect(await desk.read(envelope)).toMatchObject({
    status: 'expired',
    signers: [{ status: 'expired', inTurn: false }],
  });
});
