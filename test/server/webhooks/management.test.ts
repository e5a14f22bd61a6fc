import { expect, test } from 'vitest';
import { cancelEnvelope } from '../../../src/features/envelopes/index.js';
import * as webhooks from '../../../src/features/partners/index.js';
import { deleteApplication, editApplication } from '../../../src/features/partners/index.js';
import { answers, isSignedWith, useReceiver } from '../../support/receiver.js';
import { useServer } from '../../support/server.js';
import { endpointOf, exhaustAttempts, managedBy, partnerOf } from './support.js';

const receiver = await useReceiver();
const server = await useServer(receiver.reachable({ WEBHOOK_DISABLE_AFTER: '2' }));
const { context, db } = server;
const refusalOf = (promise) =>
  promise.then(
    () => 'accepted',
    (error) => error.code,
  );
const resend = (member, id) => context.db.transact((tx) => webhooks.resendDelivery(context, tx, member, { id }));
const deliveriesOf = async (member, filter = {}) => (await webhooks.listDeliveries(db, member, filter)).items;

test('a subscription needs an application of the workspace, https, its own URL and named events', async () => {
  const { url } = receiver.inbox();
  const { owner, application } = await partnerOf(server, url);
  const stranger = await partnerOf(server, url);
  const subscribe = (changes) => {
    const given = {
      workspaceId: owner.workspaceId,
      applicationId: application.id,
      url: `${url}/2`,
      events: ['document_sent'],
    };
    return refusalOf(
      context.db.transact((tx) => webhooks.createSubscription(context, tx, owner, { ...given, ...changes })),
    );
  };
  expect(await subscribe({ applicationId: stranger.application.id })).toBe('not_found');
  expect(await subscribe({ url })).toBe('webhook_url_in_use');
  expect(await subscribe({ url: 'http://localhost/' })).toBe('webhook_url_not_https');
  expect(await subscribe({ events: [] })).toBe('webhook_events_required');
  for (const event of ['*', 'ping', 'envelope.sent'])
    expect(await subscribe({ events: [event] })).toBe('invalid_parameter');
  expect(await subscribe({})).toBe('accepted');
  const listed = await webhooks.listWebhooks(db, owner, { applicationId: application.id });
  expect(listed.items.map((one) => one.url)).toEqual([`${url}/2`, url]);
  expect(listed.items[0]).not.toHaveProperty('encryptedSecret');
});

test('each change checks the version that was read, and joins the audit log', async () => {
  const inbox = receiver.inbox();
  const { owner, subscription } = await partnerOf(server, `${inbox.url}?token=private`);
  const { id } = subscription;
  const { change } = managedBy(server, owner);
  await change({ id, version: 1 }, { events: ['document_sent'] });
  expect(await refusalOf(change({ id, version: 1 }, { replaceSecret: true }))).toBe('stale_version');
  const { secret } = await change({ id, version: 2 }, { replaceSecret: true });
  expect(await webhooks.testWebhook(context, owner, id)).toMatchObject({ httpStatus: 200, error: null });
  expect(inbox.requests[0].body).toEqual({
    event: 'ping',
    occurred_at: expect.stringMatching(/\.\d{6}Z$/),
    subscription_id: id,
  });
  expect(isSignedWith(secret, inbox.requests[0])).toBe(true);
  await change({ id, version: 3 }, { events: ['document_sent'] });
  await change({ id, version: 3 }, { status: 'revoked' });

  const entries = await db.selectFrom('auditEntries').selectAll().where('subjectId', '=', id).orderBy('id').execute();
  expect(entries.map(({ action, actor }) => `${action} ${actor.type}`)).toEqual([
    'webhook.created system',
    'webhook.updated member',
    'webhook.secret_replaced member',
    'webhook.tested member',
    'webhook.deleted member',
  ]);
  expect(JSON.stringify(entries)).not.toContain('private');
});

test('a subscription that is off can be mended and tested, and once on gets all that it missed, in order', async () => {
  const inbox = receiver.inbox(answers(500));
  const { owner, create, subscription } = await partnerOf(server, inbox.url);
  const { id } = subscription;
  const { change } = managedBy(server, owner);
  await create();
  await exhaustAttempts(server);
  const missed = await create();
  const off = {
    status: 'suspended',
    turnedOffAt: expect.any(Date),
    turnedOffReason: 'The receiver answered HTTP 500.',
  };
  expect(await webhooks.readWebhook(db, owner, id)).toMatchObject(off);
  for (const act of [
    () => resend(owner, inbox.requests[0].id),
    () => webhooks.resendDeliveries(context, owner, { status: 'dead' }),
  ]) {
    expect(await refusalOf(act())).toBe('webhook_turned_off');
  }

  const mended = receiver.inbox();
  expect((await change({ id }, { url: mended.url })).webhook).toMatchObject(off);
  expect(await webhooks.testWebhook(context, owner, id)).toMatchObject({ httpStatus: 200 });
  const { webhook } = await change({ id }, { status: 'active' });
  expect(webhook).toMatchObject({ failureCount: 0, turnedOffAt: null, turnedOffReason: null });
  const filter = { status: 'dead', envelopeId: missed.id } as const;
  expect(await webhooks.resendDeliveries(context, owner, filter)).toEqual({ resent: 2, skipped: 0 });
  await server.settle();
  expect(mended.events().slice(1)).toEqual(['document_created', 'subscriber_added']);
  const urlsOf = async (status) => (await deliveriesOf(owner, { status })).map(({ url }) => url);
  expect(await urlsOf('dead')).toEqual([inbox.url, inbox.url]);
  expect(await urlsOf('delivered')).toEqual([mended.url, mended.url]);
  const { history } = await webhooks.readDelivery(db, owner, { id: inbox.requests[0].id });
  expect(history.map(({ httpStatus, url }) => [httpStatus, url])).toEqual(Array(5).fill([500, inbox.url]));
});

test('deactivating or deleting an application stops its webhooks, and its deliveries stay', async () => {
  const inbox = receiver.inbox(answers(500));
  const { owner, create, application, subscription, api } = await partnerOf(server, inbox.url, [
    'document_created',
    'document_canceled',
  ]);
  const [first, second] = [await create(), await create()];
  await server.settle();
  await editApplication(context, owner, { id: application.id, version: 1 }, { active: false });
  await cancelEnvelope(context, owner, first.id, null);
  await exhaustAttempts(server);
  const stopped = { status: 'dead', lastError: "The webhook's application is deactivated." };
  expect(await deliveriesOf(owner)).toMatchObject(Array(3).fill(stopped));

  await deleteApplication(context, owner, { id: application.id, version: 2 });
  await cancelEnvelope(context, owner, second.id, null);
  expect(await deliveriesOf(owner, { applicationId: application.id })).toHaveLength(3);
  expect(await refusalOf(webhooks.readWebhook(db, owner, subscription.id))).toBe('webhook_not_found');
  await managedBy(server, owner).createEndpoint(receiver.inbox().url);
  await api.send();
  expect(await webhooks.resendDeliveries(context, owner, {})).toEqual({ resent: 1, skipped: 3 });
  await server.settle();
  expect(inbox.requests).toHaveLength(2);
});

test("a key's endpoint falls silent when the key is revoked", async () => {
  const inbox = receiver.inbox(answers(500));
  const { api, api_keys, owner } = await server.workspace();
  await endpointOf(api, inbox.url);
  const { id } = await api.send();
  await server.settle();
  await db.updateTable('apiKeys').set({ revokedAt: new Date() }).where('id', '=', api_keys[0].id).execute();
  await cancelEnvelope(context, owner, id, null);
  await exhaustAttempts(server);
  expect(inbox.events()).toEqual(['envelope.sent']);
});

test("a member reaches neither a key's endpoint nor another workspace's", async () => {
  const [ofKey, ofStranger] = [receiver.inbox(), receiver.inbox()];
  const { api, owner } = await server.workspace();
  const stranger = await partnerOf(server, ofStranger.url);
  const endpoint = await endpointOf(api, ofKey.url);
  await Promise.all([api.send(), stranger.create()]);
  await server.settle();
  for (const [id, inbox] of [
    [endpoint.id, ofKey],
    [stranger.subscription.id, ofStranger],
  ]) {
    expect(await refusalOf(managedBy(server, owner).change({ id }, { status: 'revoked' }))).toBe('webhook_not_found');
    expect(await refusalOf(resend(owner, inbox.requests[0].id))).toBe('webhook_not_found');
    expect(await webhooks.resendDeliveries(context, owner, { webhookId: id })).toEqual({ resent: 0, skipped: 0 });
  }
  expect(await deliveriesOf(owner)).toEqual([]);
  expect((await webhooks.listWebhooks(db, owner)).items).toEqual([]);
  expect((await webhooks.listWebhooks(db, owner, { applicationId: stranger.application.id })).items).toEqual([]);
});
