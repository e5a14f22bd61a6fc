import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../../src/domain/time.js';
import { forwarding } from '../../../src/platform/database/migrations/0030-forwarding.js';
import { addMember } from '../../support/console.js';
import { envelopeDesk, uploadAttachment, workspaceWithDesk } from '../../support/console-envelopes.js';
import { outcome, succeeded } from '../../support/http.js';
import { useSmtp } from '../../support/mail.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';
import { someone, strokePng } from '../../support/signing-cases.js';

const smtp = await useSmtp();
const server = await useServer({ settings: { SMTP_URL: smtp.url } });
server.clock.freeze();
const [scan, photo] = [await samplePdf(), await strokePng()];
const NEW_FILE = /^Envie um novo/;
const TO_REVIEW = /^Anexos para conferir/;

/** An envelope whose one signer has uploaded their attachment. */
async function uploaded(senderOf = async (workspace) => workspace.desk) {
  const workspace = await workspaceWithDesk(server);
  const { desk } = workspace;
  const ana = someone('Ana Souza', { level: 'simple', attachmentGroupId: await workspace.addGroup('RG') });
  const envelope = await (await senderOf(workspace)).sent({ signers: [ana] });
  const holder = signerAt((await smtp.waitFor(ana.email)).link);
  await uploadAttachment(holder, scan);
  const shown = async () => (await desk.read(envelope)).signers[0];
  async function review(verdict) {
    const [{ id, sha256 }] = (await shown()).attachments;
    succeeded(await desk.act(envelope, `attachments/${id}/review`, { ...verdict, sha256 }));
    await server.settle();
  }
  const path = `signers/${envelope.signers[0].id}`;
  return {
    ...workspace,
    ana,
    envelope,
    holder,
    shown,
    act: (action: string) => desk.act(envelope, `${path}/${action}`),
    readdress: async (json) => desk.put(await desk.read(envelope), `${path}/address`, json),
    reject: () => review({ status: 'rejected', reason: 'Foto cortada' }),
    verify: () => review({ status: 'verified' }),
    failures: async () => succeeded(await desk.client.get('/home')).failed.map(({ failure }) => failure),
    evidence: async () =>
      JSON.parse(String((await desk.client.get(`/envelopes/${envelope.id}/artifacts/audit_trail`)).bytes)),
  };
}

test('a rejection before the signature brings a link that reads, uploads and signs', async () => {
  const { ana, holder, reject, shown, readdress, act } = await uploaded();
  await reject();
  const mail = await smtp.waitFor(ana.email, NEW_FILE);
  expect(mail.text).toContain('Envie outro arquivo e depois assine.');
  const refused = [
    await act('upload-link'),
    await act('upload-request'),
    await readdress({ email: 'a@example.com' }),
    await holder.post('/upload-link'),
  ];
  expect(refused.map(outcome)).toEqual(Array(4).fill('409 invalid_state'));

  const mailed = signerAt(mail.link);
  expect([(await mailed.get('/document')).status, outcome(await mailed.sign())]).toEqual([
    200,
    '422 attachment_missing',
  ]);
  await uploadAttachment(mailed, photo);
  succeeded(await mailed.sign());
  expect(await shown()).toMatchObject({ status: 'signed', owedFile: null });
});

test('an upgrade lets an upload link sign if its holder has yet to, and leaves the others as they were', async () => {
  const [unsigned, signed] = [await uploaded(), await uploaded()];
  succeeded(await signed.holder.sign());
  const links = [];
  for (const { ana, reject, envelope } of [unsigned, signed]) {
    await reject();
    links.push(signerAt((await smtp.waitFor(ana.email, NEW_FILE)).link));
    const asReleased = { kind: 'upload', expiresAt: new Date(server.clock.now().getTime() + DAY) } as const;
    await server.db.updateTable('signingLinks').set(asReleased).where('envelopeId', '=', envelope.id).execute();
  }
  const powers = () => Promise.all(links.map(async (link) => (await link.get()).body.can));
  expect(await powers()).toMatchObject(Array(2).fill({ sign: false, read_document: false, upload: true }));
  const [, update] = forwarding({ json: 'text' }).split(';');
  await server.context.db.transact((tx) => sql.raw(update).execute(tx));
  server.clock.advance(2 * DAY);
  expect(await powers()).toMatchObject([
    { sign: true, read_document: true, upload: true },
    { sign: false, read_document: false, upload: false },
  ]);
});

test('an upload link that runs out shows on the home page, and its holder can ask for another', async () => {
  const { ana, holder, reject, shown, failures, desk, envelope } = await uploaded();
  succeeded(await holder.sign());
  await reject();
  const linkUntil = new Date(server.clock.now().getTime() + 7 * DAY).toISOString();
  expect([(await shown()).owedFile, await failures()]).toEqual([{ linkUntil }, []]);
  server.clock.advance(7 * DAY + 1);
  expect([(await shown()).owedFile, await failures()]).toEqual([{ linkUntil: null }, ['fileOverdue']]);

  const lapsed = signerAt((await smtp.waitFor(ana.email, NEW_FILE)).link);
  expect(outcome(await lapsed.post('/upload-link'))).toBe('202');
  expect((await desk.trail(envelope)).at(-1)).toMatchObject({
    type: 'upload_link_requested',
    data: { email: ana.email },
  });
  expect([(await lapsed.get()).body.can.upload, await failures()]).toEqual([false, []]);
  await uploadAttachment(signerAt((await smtp.waitFor(ana.email, NEW_FILE, 2)).link), photo);
  expect(outcome(await lapsed.post('/upload-link'))).toBe('409 invalid_state');
});

test('when the request bounces, a shared link only uploads and outlives a new request, and a resend spares the signing link', async () => {
  const { ana, holder, reject, failures, act, desk, envelope, evidence, owner } = await uploaded();
  succeeded(await holder.sign());
  smtp.rules.unknownAddresses.add(ana.email);
  await reject();
  expect(await failures()).toEqual(['fileRequest']);

  const shared = signerAt(succeeded(await act('upload-link')).url);
  expect((await shared.get()).body.can).toMatchObject({ upload: true, read_document: false, download: false });
  expect((await desk.trail(envelope)).at(-1)).toMatchObject({ type: 'upload_link_shared', actor: { id: owner.id } });
  expect((await evidence()).signers[0].link_given_to_sender).toBe(false);
  succeeded(await act('upload-request'));
  await server.settle();
  expect([(await shared.get()).body.can.upload, await failures()]).toEqual([true, ['fileRequest']]);
  succeeded(await act('resend'));
  expect([outcome(await shared.get()), (await holder.get('/document')).status]).toEqual(['410 link_replaced', 200]);
  await uploadAttachment(holder, photo);
  expect(await failures()).toEqual([]);
});

test('a file is asked for again at most once an hour', async () => {
  const { ana, holder, reject, shown, act } = await uploaded();
  succeeded(await holder.sign());
  await reject();
  const both = await Promise.all([act('upload-request'), act('upload-request')]);
  expect(both.map(outcome).sort()).toEqual(['204', '429 rate_limited']);
  expect((await shown()).remindAgainAt).toBe(new Date(server.clock.now().getTime() + HOUR).toISOString());
  await server.settle();
  server.clock.advance(HOUR);
  succeeded(await act('upload-request'));
  await server.settle();
  expect(smtp.to(ana.email, NEW_FILE)).toHaveLength(3);
});

test('an address corrected after signing gets the request and the copy, and the evidence of the signature stays', async () => {
  const { ana, holder, reject, verify, failures, readdress, evidence, shown, owner } = await uploaded();
  const receipt = succeeded(await holder.sign());
  const { email } = someone();
  expect(outcome(await readdress({ email }))).toBe('409 invalid_state');
  smtp.rules.unknownAddresses.add(ana.email);
  await reject();
  const before = await evidence();
  expect(outcome(await readdress({}))).toBe('400 invalid_parameter');
  expect(outcome(await readdress({ channel: 'sms', phone: '(11) 91234-5678' }))).toBe('422 channel_not_configured');

  const mistyped = someone().email;
  succeeded(await readdress({ email: mistyped }));
  const stranger = signerAt((await smtp.waitFor(mistyped, NEW_FILE)).link);
  succeeded(await readdress({ email }));
  const mailed = signerAt((await smtp.waitFor(email, NEW_FILE)).link);
  await server.settle();
  expect([outcome(await stranger.get()), outcome(await mailed.get('/document'))]).toEqual(
    Array(2).fill('410 link_replaced'),
  );
  expect(await shown()).toMatchObject({ email: ana.email, forwardTo: { email }, mail: { status: 'sent' } });
  expect(await failures()).toEqual([]);

  await uploadAttachment(mailed, photo);
  await verify();
  await smtp.waitFor(email, /^Assinado/);
  const after = await evidence();
  expect(after.signers).toEqual(before.signers);
  expect(after.trail.filter(({ type }) => type === 'signer_readdressed')).toMatchObject(
    [mistyped, email].map((address) => ({ actor: { id: owner.id }, data: { email: address } })),
  );
  expect([(await holder.get()).body.receipt, smtp.to(mistyped).length]).toEqual([receipt, 1]);
});

test('the sender is mailed when the wait for review starts, and once more when a rejected file is replaced', async () => {
  const { holder, reject, ownerEmail, envelope } = await uploaded();
  const asked = () => server.settle().then(() => smtp.to(ownerEmail, TO_REVIEW).map(({ link }) => link));
  expect(await asked()).toEqual([]);
  succeeded(await holder.sign());
  await uploadAttachment(holder, photo);
  expect(await asked()).toEqual([`${server.url}/envelopes/${envelope.id}`]);
  await reject();
  await uploadAttachment(holder, scan);
  await uploadAttachment(holder, photo);
  expect(await asked()).toHaveLength(2);
});

test('where the sender may not review, those who may and who see the envelope are mailed', async () => {
  const members = [];
  const { holder, ownerEmail } = await uploaded(async (workspace) => {
    const reviewer = ['review_attachments', 'see_unit_envelopes'] as const;
    members.push(
      await addMember(server, workspace, ['send_envelopes', 'see_unit_envelopes']),
      await addMember(server, workspace, reviewer, { units: [workspace.unit_id] }),
      await addMember(server, workspace, reviewer, { units: [await workspace.addUnit('Recife')] }),
      await addMember(server, workspace, ['review_attachments']),
    );
    return envelopeDesk(members[0], workspace.unit_id);
  });
  succeeded(await holder.sign());
  await server.settle();
  const addresses = [ownerEmail, ...members.map(({ email }) => email)];
  expect(addresses.map((address) => smtp.to(address, TO_REVIEW).length)).toEqual([1, 0, 1, 0, 0]);
});
