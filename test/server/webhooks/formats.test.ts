import { Webhook } from 'standardwebhooks';
import { afterEach, expect, test } from 'vitest';
import { DAY } from '../../../src/domain/time.js';
import { saveSigners } from '../../../src/features/authoring/index.js';
import {
  deleteEnvelope,
  findEnvelope,
  resendInvitation,
  reviewAttachment,
  shareLink,
  trashEnvelope,
} from '../../../src/features/envelopes/index.js';
import { listDeliveries } from '../../../src/features/partners/index.js';
import { newId } from '../../../src/platform/ids.js';
import { ANA, BRUNO, IDENTITY } from '../../support/envelope-api.js';
import { succeeded } from '../../support/http.js';
import { answers, isSignedWith, useReceiver } from '../../support/receiver.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';
import { endpointOf, managedBy, partnerOf, simple } from './support.js';

const receiver = await useReceiver();
const server = await useServer(receiver.reachable());
const { context } = server;
const MILLISECONDS = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);
const MICROSECONDS = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z$/);

afterEach(async () => {
  for (const { body } of await server.db.selectFrom('deliveries').select('body').execute()) {
    expect(body).not.toMatch(/@|https?:|\/s\/|127\.0\.0\.1|::1|529\.?982\.?247|91234-?5678|Não concordo/);
  }
});

async function signerOf(owner, document, index = 0) {
  return signerAt(await shareLink(context, owner, document.id, document.signers[index].id));
}

test('an endpoint hears of a whole life cycle, in order, under both signatures', async () => {
  const inbox = receiver.inbox();
  const { api } = await server.workspace();
  const { secret } = await endpointOf(api, inbox.url);
  const title = 'Locação "nº 7" \u2028 🏠';
  const signers = [{ ...ANA, ...IDENTITY, phone: '(11) 91234-5678' }, BRUNO];
  const sent = await api.send({ title, signers, metadata: { pedido: '42' } });
  const [ana, bruno] = sent.signers.map(({ signing_url }) => signerAt(signing_url));
  for (const _ of [1, 2]) succeeded(await ana.post('/view'));
  succeeded(await ana.sign({ document_number: IDENTITY.document_number }));
  succeeded(await bruno.post('/view'));
  succeeded(await bruno.sign());
  await server.settle();

  const done = await api.read(sent.id);
  const about = (status) => ({ envelope_id: sent.id, title, status, metadata: { pedido: '42' } });
  const signer = (index, status) => ({ id: done.signers[index].id, name: done.signers[index].name, status });
  const artifacts = ['original', 'signed', 'certificate', 'audit_trail', 'package'];
  expect(inbox.requests.map(({ body }) => [body.type, body.data])).toEqual([
    ['envelope.sent', { ...about('sent'), sent_at: done.sent_at }],
    ['envelope.viewed', { ...about('sent'), signer: signer(0, 'viewed'), viewed_at: done.signers[0].viewed_at }],
    [
      'envelope.signed',
      { ...about('partially_signed'), signer: signer(0, 'signed'), signed_at: done.signers[0].signed_at },
    ],
    [
      'envelope.viewed',
      { ...about('partially_signed'), signer: signer(1, 'viewed'), viewed_at: done.signers[1].viewed_at },
    ],
    ['envelope.signed', { ...about('completed'), signer: signer(1, 'signed'), signed_at: done.signers[1].signed_at }],
    ['envelope.completed', { ...about('completed'), completed_at: done.completed_at }],
    ['document.ready', { ...about('completed'), artifacts, ready_at: MILLISECONDS }],
  ]);
  for (const received of inbox.requests) {
    const { headers, raw, body, id, event } = received;
    expect(body).toEqual({ id, type: event, created_at: MILLISECONDS, data: body.data });
    expect(headers['content-type']).toBe('application/json');
    expect(isSignedWith(secret, received)).toBe(true);
    expect(new Webhook(secret).verify(raw, headers)).toEqual(body);
  }
});

test('an endpoint hears how an envelope ended otherwise, and only of the events that it chose', async () => {
  const inbox = receiver.inbox();
  const { api } = await server.workspace();
  await endpointOf(api, inbox.url, ['envelope.declined', 'envelope.cancelled', 'envelope.expired']);
  const [declined, cancelled, expired] = [await api.send(), await api.send(), await api.send()];
  succeeded(await signerAt(declined.signers[0].signing_url).decline());
  await server.settle();
  succeeded(await api.post(`/envelopes/${cancelled.id}/cancel`));
  await server.settle();
  server.clock.advance(32 * DAY);
  await server.settle();
  const signer = { id: declined.signers[0].id, name: ANA.name, status: 'declined' };
  expect(inbox.requests.map(({ body }) => body)).toMatchObject([
    { type: 'envelope.declined', data: { envelope_id: declined.id, signer, declined_at: MILLISECONDS } },
    {
      type: 'envelope.cancelled',
      data: { envelope_id: cancelled.id, status: 'cancelled', cancelled_at: MILLISECONDS },
    },
    { type: 'envelope.expired', data: { envelope_id: expired.id, status: 'expired', expired_at: MILLISECONDS } },
  ]);
});

test('a subscription hears of a whole life cycle with an attachment, in order and signed', async () => {
  const inbox = receiver.inbox();
  const { create, owner, subscription, workspace_id: workspaceId } = await partnerOf(server, inbox.url);
  const group = { id: newId(), workspaceId, name: 'Documentos', items: [{ label: 'RG', required: true }] };
  await server.db
    .insertInto('attachmentGroups')
    .values({ ...group, version: 1 })
    .execute();
  const signers = [{ ...simple(ANA), attachment_group_id: group.id }, simple(BRUNO)];
  const document = await create({
    integration_id: 'OS-1',
    signers,
    signing_mode: 'sequential',
    send_immediately: true,
  });
  const { id: attachmentId } = await server.db
    .selectFrom('attachments')
    .select('id')
    .where('envelopeId', '=', document.id)
    .executeTakeFirstOrThrow();
  const upload = async (signer) =>
    succeeded(await signer.put(`/attachments/${attachmentId}`, { body: await samplePdf() }));

  const ana = await signerOf(owner, document);
  succeeded(await ana.post('/view'));
  await upload(ana);
  succeeded(await ana.sign());
  succeeded(await (await signerOf(owner, document, 1)).sign());
  await reviewAttachment(context, owner, document.id, attachmentId, { status: 'rejected', reason: 'Não concordo' });
  const renewed = await resendInvitation(context, owner, document.id, document.signers[0].id);
  await upload(signerAt(renewed.get(document.signers[0].id)));
  await reviewAttachment(context, owner, document.id, attachmentId, { status: 'verified' });
  await server.settle();

  const told = inbox.requests.map(({ body: { event, document, signer, attachment } }) =>
    [event, document.status, signer?.name, signer?.status, attachment?.label].filter(Boolean).join(', '),
  );
  expect(told).toEqual([
    'document_created, draft',
    'subscriber_added, draft, Ana Souza, pending',
    'subscriber_added, draft, Bruno Lima, pending',
    'document_sent, sent',
    'signing_link_sent, sent, Ana Souza, pending',
    'subscriber_viewed, sent, Ana Souza, viewed',
    'attachment_uploaded, sent, Ana Souza, viewed, RG',
    'subscriber_signed, partially_signed, Ana Souza, signed',
    'signing_link_sent, partially_signed, Bruno Lima, pending',
    'subscriber_signed, awaiting_review, Bruno Lima, signed',
    'document_awaiting_review, awaiting_review',
    'document_updated, awaiting_review',
    'attachment_rejected, awaiting_review, Ana Souza, signed, RG',
    'signing_link_sent, awaiting_review, Ana Souza, signed',
    'attachment_uploaded, awaiting_review, Ana Souza, signed, RG',
    'attachment_verified, awaiting_review, Ana Souza, signed, RG',
    'document_completed, completed',
    'document_certified, completed',
  ]);
  expect(inbox.requests[6].body).toEqual({
    event: 'attachment_uploaded',
    occurred_at: MICROSECONDS,
    document: {
      id: document.id,
      integration_id: 'OS-1',
      status: 'sent',
      verification_code: document.verification_code,
    },
    signer: { id: document.signers[0].id, name: ANA.name, status: 'viewed' },
    attachment: { label: 'RG' },
  });
  for (const received of inbox.requests) {
    expect(received.event).toBe(received.body.event);
    expect(received.id).toMatch(/^[0-9a-f]{8}-[0-9a-f]{4}-7/);
    expect(isSignedWith(subscription.secret, received)).toBe(true);
  }
});

test('a subscription hears of a refusal twice over, of a cancellation and of an expiry', async () => {
  const inbox = receiver.inbox();
  const chosen = ['subscriber_declined', 'document_declined', 'document_canceled', 'document_expired'];
  const { partner, owner } = await partnerOf(server, inbox.url, chosen);
  const send = () => partner.send({ signers: [simple(ANA)] });
  const [declined, canceled] = [await send(), await send(), await send()];
  succeeded(await (await signerOf(owner, declined)).decline());
  await server.settle();
  succeeded(await partner.cancel(canceled.id, 'Não concordo'));
  await server.settle();
  server.clock.advance(32 * DAY);
  await server.settle();
  expect(inbox.events()).toEqual(chosen);
  expect(inbox.requests.map(({ body }) => body.document.status)).toEqual([
    'declined',
    'declined',
    'canceled',
    'expired',
  ]);
});

test('a subscription hears of edits to its draft, and of the trash', async () => {
  const inbox = receiver.inbox();
  const chosen = ['subscriber_removed', 'subscriber_updated', 'document_updated', 'document_sent_to_trash'];
  const { create, owner } = await partnerOf(server, inbox.url, chosen);
  const { id, signers } = await create({ signers: [simple(ANA), simple(BRUNO)] });
  const { version } = (await findEnvelope(server.db, owner, id)).envelope;
  const kept = { ...ANA, id: signers[0].id, name: 'Ana Maria', level: 'simple' };
  await saveSigners(
    context,
    { member: owner, envelopeId: id, version },
    { signingOrder: 'sequential', signers: [kept] },
  );
  await trashEnvelope(context, owner, id);
  await server.settle();
  expect(inbox.events()).toEqual(chosen);
  expect(inbox.requests.slice(0, 2).map(({ body }) => body.signer)).toEqual([
    { id: signers[1].id, name: BRUNO.name, status: 'pending' },
    { id: signers[0].id, name: 'Ana Maria', status: 'pending' },
  ]);
});

test('deleting an envelope erases its deliveries, attempts and jobs, and then tells of its end', async () => {
  const inbox = receiver.inbox(answers(500));
  const { create, owner } = await partnerOf(server, inbox.url);
  const { id, verification_code } = await create({ integration_id: 'OS-9' });
  const other = await create();
  await trashEnvelope(context, owner, id);
  await server.settle();
  const erased = (await listDeliveries(server.db, owner, { envelopeId: id })).items.map((one) => one.id);
  expect(erased).toHaveLength(3);

  inbox.behaviour = answers(200);
  await deleteEnvelope(context, owner, id);
  await server.settle();
  const document = { id, integration_id: 'OS-9', status: 'draft', verification_code };
  const deleted = { event: 'document_deleted', occurred_at: MICROSECONDS, document };
  expect(inbox.requests.at(-1).body).toEqual(deleted);
  expect((await listDeliveries(server.db, owner, { envelopeId: id })).items).toMatchObject([
    { event: 'document_deleted' },
  ]);
  expect(
    await server.db.selectFrom('deliveryAttempts').selectAll().where('deliveryId', 'in', erased).execute(),
  ).toEqual([]);
  expect(await server.db.selectFrom('jobs').selectAll().where('subjectId', 'in', erased).execute()).toEqual([]);
  expect((await listDeliveries(server.db, owner, { envelopeId: other.id })).total).toBe(2);
});

test("each hears only of its owner's envelopes, and the console's endpoint of the whole workspace", async () => {
  const [ofKey, ofPartner, ofConsole, ofStranger] = [1, 2, 3, 4].map(() => receiver.inbox());
  const { api, create, owner } = await partnerOf(server, ofPartner.url, ['document_sent']);
  await endpointOf(api, ofKey.url);
  await managedBy(server, owner).createEndpoint(ofConsole.url);
  await managedBy(server, (await server.workspace()).owner).createEndpoint(ofStranger.url);
  const envelope = await api.send();
  await server.settle();
  const document = await create({ send_immediately: true });
  await server.settle();
  const heard = ({ requests }) => requests.map(({ body }) => body.data?.envelope_id ?? body.document.id);
  expect([ofKey, ofPartner, ofConsole, ofStranger].map(heard)).toEqual([
    [envelope.id],
    [document.id],
    [envelope.id, document.id],
    [],
  ]);
});
