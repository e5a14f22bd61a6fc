import { createHmac, randomUUID } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { verifyWebhook } from '../../../src/client/webhooks.js';
import { HOUR } from '../../../src/domain/time.js';
import { outcome, succeeded } from '../../support/http.js';
import { answers, isSignedWith, useReceiver } from '../../support/receiver.js';
import { useServer } from '../../support/server.js';
import { endpointOf, managedBy } from './support.js';

const receiver = await useReceiver();
const server = await useServer(receiver.reachable());
const key = (name, scopes?) => ({ name, scopes, rate_limit_per_second: 100_000 });
const { apis, owner } = await server.workspace({
  api_keys: [key('erp'), key('other'), key('reader', ['webhooks:read']), key('writer', ['webhooks:write'])],
});
const [api, other, reader, writer] = apis;
const wanted = (changes = {}) => ({ name: 'ERP', url: receiver.inbox().url, events: ['*'], ...changes });
const once = () => ({ 'idempotency-key': randomUUID() });

test('the secret is shown on creation and rotation only, and is stored encrypted', async () => {
  const json = wanted({ name: ' Faturação ', events: ['envelope.sent', 'envelope.sent', 'document.ready'] });
  const created = await api.post('/webhooks', { json });
  const { secret, ...endpoint } = created.body;
  expect([created.status, secret]).toEqual([201, expect.stringMatching(/^whsec_[0-9a-f]{64}$/)]);
  expect(endpoint).toEqual({
    id: expect.any(String),
    name: 'Faturação',
    url: json.url,
    status: 'active',
    subscribed_events: ['envelope.sent', 'document.ready'],
    secret_last_four: secret.slice(-4),
    secret_rotated_at: endpoint.created_at,
    failure_count: 0,
    last_success_at: null,
    last_failure_at: null,
    created_at: expect.any(String),
    updated_at: endpoint.created_at,
  });
  const path = `/webhooks/${endpoint.id}`;
  expect((await api.get(path)).body).toEqual(endpoint);
  const edit = wanted({ name: 'Outro' });
  const edited = succeeded(await api.patch(path, { json: edit }));
  expect(edited).toEqual({
    ...endpoint,
    name: 'Outro',
    url: edit.url,
    subscribed_events: ['*'],
    updated_at: expect.any(String),
  });

  const rotated = succeeded(await api.patch(path, { json: { rotate_secret: true }, headers: once() }));
  expect(rotated.secret).not.toBe(secret);
  expect(rotated).toMatchObject({ secret_last_four: rotated.secret.slice(-4), secret_rotated_at: rotated.updated_at });
  for (const table of ['webhooks', 'auditEntries', 'idempotentWrites'] as const) {
    expect(JSON.stringify(await server.db.selectFrom(table).selectAll().execute())).not.toContain(
      rotated.secret.slice(6),
    );
  }
});

test.each([
  [{ url: 'http://localhost/hook' }, '422 webhook_url_not_https', 'url'],
  [{ url: 'localhost/hook' }, '422 webhook_url_not_https', 'url'],
  [{ url: 'https://' }, '400 invalid_parameter', 'url'],
  [{ url: 'https://ana:senha@localhost/' }, '422 webhook_url_not_allowed', 'url'],
  [{ url: `https://localhost/${'a'.repeat(2048)}` }, '400 invalid_parameter', 'url'],
  [{ events: [] }, '400 invalid_parameter', 'events'],
  [{ events: ['ping'] }, '400 invalid_parameter', 'events[0]'],
  [{ events: ['*', 'document_sent'] }, '400 invalid_parameter', 'events[1]'],
  [{ name: ' ' }, '400 invalid_parameter', 'name'],
  [{ token: 'mine' }, '400 unknown_field', 'token'],
  [{ secret: ` ${'s'.repeat(23)} ` }, '400 invalid_parameter', 'secret'],
  [{ secret: `${'s'.repeat(24)}\u200b` }, '400 invalid_parameter', 'secret'],
  [{ header_prefix: 'Webhook-' }, '400 invalid_parameter', 'header_prefix'],
  [{ header_prefix: 'X Acme' }, '400 invalid_parameter', 'header_prefix'],
])('bad input %# is refused by name, on creating and on changing', async (changes, refusal, param) => {
  const { change } = await endpointOf(api, receiver.inbox().url);
  for (const answer of [await api.post('/webhooks', { json: wanted(changes) }), await change(changes)]) {
    expect([outcome(answer), answer.body.error.param]).toEqual([refusal, param]);
  }
});

test.each([
  ['text', 'o segredo de sempre, com acentuação', { format: 'raw' }],
  ['base64 after the prefix', 'whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw', {}],
  ['no base64 after the prefix', 'whsec_not-base64-but-long-enough!', { format: 'raw' }],
] as const)('a receiver keeps its headers, and a secret that is %s', async (_kind, secret, options) => {
  const inbox = receiver.inbox();
  const json = wanted({ url: inbox.url, secret, header_prefix: 'X-Acme-' });
  const made = succeeded(await api.post('/webhooks', { json }));
  expect(made).toMatchObject({ secret_last_four: secret.slice(-4), header_prefix: 'X-Acme' });
  const path = `/webhooks/${made.id}`;
  const ping = async () => succeeded(await api.post(`${path}/test`)) && inbox.requests.at(-1);

  const { headers, raw, body } = await ping();
  const digest = createHmac('sha256', secret).update(`${headers['x-acme-timestamp']}.${raw}`).digest('hex');
  expect(headers).toMatchObject({
    'x-acme-signature': `sha256=${digest}`,
    'x-acme-event-id': body.id,
    'x-acme-event-type': 'ping',
  });
  expect(Object.keys(headers).join()).not.toContain('chancela');
  const key = 'format' in options ? Buffer.from(secret) : secret;
  expect(new Webhook(key, options).verify(raw, headers as Record<string, string>)).toEqual(body);
  expect(verifyWebhook({ body: raw, headers, secret, headerPrefix: 'X-Acme' }).deliveryId).toBe(body.id);

  const next = `${secret}-next`;
  expect(outcome(await api.patch(path, { json: { secret: next, rotate_secret: true } }))).toBe('400 invalid_parameter');
  expect(succeeded(await api.patch(path, { json: { name: 'Outro' } })).header_prefix).toBe('X-Acme');
  succeeded(await api.patch(path, { json: { secret: next, header_prefix: null } }));
  expect(isSignedWith(next, await ping())).toBe(true);
  for (const table of ['webhooks', 'auditEntries'] as const) {
    expect(JSON.stringify(await server.db.selectFrom(table).selectAll().execute())).not.toContain(secret);
  }
  succeeded(await api.delete(path));
});

test('a URL conflicts, however it is spelled, only with a live endpoint of the same owner', async () => {
  const json = wanted();
  const rivals = await Promise.all([1, 2, 3, 4].map(() => api.post('/webhooks', { json })));
  expect(rivals.map(outcome).sort()).toEqual(['201', ...Array(3).fill('409 webhook_url_in_use')]);
  const second = await endpointOf(api, receiver.inbox().url);
  expect(outcome(await second.change({ url: ` ${json.url.replace('https', 'HTTPS')}#x` }))).toBe(
    '409 webhook_url_in_use',
  );
  expect(outcome(await other.post('/webhooks', { json }))).toBe('201');
  await managedBy(server, owner).createEndpoint(json.url);
  succeeded(await api.delete(`/webhooks/${rivals.find(({ status }) => status === 201).body.id}`));
  expect(outcome(await second.change({ url: json.url }))).toBe('200');
});

test("another key's endpoint, the console's and a deleted one answer 404 on every route", async () => {
  const endpoint = await endpointOf(api, receiver.inbox().url);
  const { webhook: ofConsole } = await managedBy(server, owner).createEndpoint(receiver.inbox().url);
  await api.send();
  await server.settle();
  const [delivery] = await endpoint.deliveries();
  async function expectHidden(caller, id) {
    const path = `/webhooks/${id}`;
    const tried = [
      await caller.get(path),
      await caller.patch(path, { json: { name: 'X' } }),
      await caller.post(`${path}/test`),
      await caller.get(`${path}/deliveries`),
      await caller.post(`${path}/deliveries/${delivery.id}/resend`),
      await caller.delete(path),
    ];
    expect(tried.map(outcome)).toEqual(Array(6).fill('404 webhook_not_found'));
    expect((await caller.get('/webhooks?limit=100')).body.data.map((one) => one.id)).not.toContain(id);
  }
  await expectHidden(other, endpoint.id);
  await expectHidden(api, ofConsole.id);
  await expectHidden(api, 'nonsense');
  expect(outcome(await (await endpointOf(other, endpoint.url)).resend(delivery.id))).toBe('404 webhook_not_found');
  expect(succeeded(await api.delete(endpoint.path))).toMatchObject({ name: 'ERP', status: 'revoked' });
  await expectHidden(api, endpoint.id);
});

test('neither scope implies the other', async () => {
  const { path } = await endpointOf(writer, receiver.inbox().url);
  const reads = ['/webhooks', path, `${path}/deliveries`].map((one) => writer.get(one));
  const writes = ['/webhooks', `${path}/test`, `${path}/deliveries/1/resend`].map((one) => reader.post(one));
  const tried = await Promise.all([...reads, ...writes, reader.patch(path), reader.delete(path)]);
  expect(tried.map(outcome)).toEqual(Array(8).fill('403 insufficient_scope'));
});

test('endpoints and deliveries are paged, newest first', async () => {
  const { api } = await server.workspace();
  const endpoints = [];
  const envelopes = [];
  for (const _ of [1, 2, 3]) endpoints.unshift(await endpointOf(api, receiver.inbox().url));
  for (const _ of [1, 2, 3]) envelopes.unshift(await api.send());
  await server.settle();
  for (const [path, field, expected] of [
    ['/webhooks', 'id', endpoints],
    [`${endpoints[0].path}/deliveries`, 'envelope_id', envelopes],
  ]) {
    const first = succeeded(await api.get(`${path}?limit=2`));
    const last = succeeded(await api.get(`${path}?limit=2&cursor=${first.next_cursor}`));
    expect([first.has_more, last.has_more, last.next_cursor]).toEqual([true, false, null]);
    expect([...first.data, ...last.data].map((one) => one[field])).toEqual(expected.map(({ id }) => id));
    expect(outcome(await api.get(`${path}?cursor=x`))).toBe('400 invalid_cursor');
  }
  expect(await endpoints[0].deliveries('?status=dead')).toEqual([]);
});

test('a test sends a signed ping, even while paused, and leaves no delivery or failure', async () => {
  const inbox = receiver.inbox();
  const { id, secret, ping, change, read, deliveries } = await endpointOf(other, inbox.url);
  expect(await ping()).toEqual({ http_status: 200, duration_ms: expect.any(Number), error: null });
  const [received] = inbox.requests;
  expect(isSignedWith(secret, received)).toBe(true);
  expect(new Webhook(secret).verify(received.raw, received.headers)).toMatchObject({
    type: 'ping',
    data: { webhook_id: id },
  });
  succeeded(await change({ status: 'paused' }));
  inbox.behaviour = answers(500);
  expect(await ping()).toMatchObject({ http_status: 500, error: 'The receiver answered HTTP 500.' });
  expect(await read()).toMatchObject({ failure_count: 0, last_failure_at: null });
  expect(await deliveries()).toEqual([]);
});

test('a repeated write does nothing more', async () => {
  const { api } = await server.workspace();
  const inbox = receiver.inbox();
  const { path } = await endpointOf(api, inbox.url);
  await api.send();
  await server.settle();
  const headers = once();
  for (const write of [
    () => api.post(`${path}/deliveries/${inbox.requests[0].id}/resend`, { headers }),
    () => api.post(`${path}/test`, { headers }),
    () => api.delete(path, { headers }),
  ]) {
    succeeded(await write());
    await server.settle();
    const repeat = await write();
    await server.settle();
    expect([repeat.status, repeat.headers.get('idempotent-replayed')]).toEqual([200, 'true']);
  }
  expect(inbox.events()).toEqual(['envelope.sent', 'envelope.sent', 'ping']);
});

test('a replay repeats the secret for 24 hours, while it is current', async () => {
  const creation = { json: wanted(), headers: once() };
  const created = await Promise.all([1, 2, 3].map(() => api.post('/webhooks', creation)));
  expect(created.map(({ status, body }) => [status, body])).toEqual(Array(3).fill([201, created[0].body]));
  const rotation = { json: { rotate_secret: true }, headers: once() };
  const rotate = async () => succeeded(await api.patch(`/webhooks/${created[0].body.id}`, rotation));
  const { secret, ...rotated } = await rotate();
  expect(succeeded(await api.post('/webhooks', creation))).toEqual(rotated);
  server.clock.advance(23 * HOUR);
  expect(await rotate()).toEqual({ ...rotated, secret });
  server.clock.advance(2 * HOUR);
  expect(await rotate()).toEqual(rotated);
});
