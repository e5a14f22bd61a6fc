import { expect, onTestFinished, test, vi } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../../src/domain/time.js';
import { outcome, succeeded } from '../../support/http.js';
import { answers, type Behaviour, hangs, isSignedWith, useReceiver } from '../../support/receiver.js';
import { useServer } from '../../support/server.js';
import { endpointOf, exhaustAttempts } from './support.js';

const receiver = await useReceiver();
const server = await useServer(receiver.reachable({ WEBHOOK_TIMEOUT_SECONDS: '100' }));

const drips: Behaviour = (response) => {
  const timer = setInterval(() => response.write('.'), 50);
  response.writeHead(200).on('close', () => clearInterval(timer));
};
const resets: Behaviour = (response) => response.socket.destroy();
const neverEnds =
  (status): Behaviour =>
  (response) => {
    const more = () => response.write(Buffer.alloc(65_536));
    response.writeHead(status).on('drain', more);
    more();
  };

async function oneDeliveryTo(inbox) {
  const { api } = await server.workspace();
  const endpoint = await endpointOf(api, inbox.url);
  await api.send();
  return { ...endpoint, delivery: async () => (await endpoint.deliveries())[0] };
}

test('every kind of bad receiver gets five attempts and leaves a dead delivery with its error', async () => {
  // Only here is the limit short, so that a slow machine times out no other test's delivery.
  const limit = vi.spyOn(server.context.settings, 'webhookTimeoutSeconds', 'get').mockReturnValue(2);
  onTestFinished(() => limit.mockRestore());
  const elsewhere = receiver.inbox();
  const cases = [
    [answers(500), 500, /HTTP 500/],
    [answers(307, { location: elsewhere.url }), 307, /Redirects are not followed/],
    [hangs, null, /Timed out/],
    [drips, null, /Timed out/],
    [resets, null, /closed before the reply/],
    [neverEnds(503), 503, /HTTP 503/],
  ] as const;
  const { api } = await server.workspace();
  const inboxes = cases.map(([behaviour]) => receiver.inbox(behaviour));
  const endpoints = await Promise.all(inboxes.map(({ url }) => endpointOf(api, url)));
  await api.send();
  await exhaustAttempts(server);
  await exhaustAttempts(server);

  for (const [index, [, http_status, message]] of cases.entries()) {
    const error = expect.stringMatching(message);
    const [delivery] = await endpoints[index].deliveries();
    expect(delivery).toMatchObject({
      status: 'dead',
      last_http_status: http_status,
      last_error: error,
      next_attempt_at: null,
    });
    expect(delivery.attempts).toMatchObject([1, 2, 3, 4, 5].map((number) => ({ number, http_status, error })));
    expect(inboxes[index].requests.map(({ id }) => id)).toEqual(Array(5).fill(delivery.id));
    expect(await endpoints[index].read()).toMatchObject({ status: 'active', failure_count: 1, last_success_at: null });
  }
  expect(elsewhere.requests).toEqual([]);
});

test.each([
  ['204', answers(204)],
  ['299', answers(299)],
  ['200 whose body is longer than what is read', neverEnds(200)],
])('a %s ends the delivery', async (_name, behaviour) => {
  const { delivery } = await oneDeliveryTo(receiver.inbox(behaviour));
  await server.settle();
  expect(await delivery()).toMatchObject({ status: 'delivered', attempt_count: 1, last_error: null });
});

test('attempts follow the schedule, each signed afresh with the secret of the moment', async () => {
  server.clock.freeze();
  onTestFinished(server.clock.thaw);
  const inbox = receiver.inbox(answers(500));
  const { delivery, change } = await oneDeliveryTo(inbox);
  await server.settle();
  for (const [index, wait] of [MINUTE, 10 * MINUTE, HOUR, 4 * HOUR].entries()) {
    const due = new Date(server.clock.now().getTime() + wait);
    expect(await delivery()).toMatchObject({ status: 'failed', next_attempt_at: due.toISOString() });
    const { secret } = succeeded(await change({ rotate_secret: true }));
    server.clock.advance(wait - 1);
    await server.settle();
    expect(inbox.requests).toHaveLength(index + 1);
    server.clock.advance(1);
    await server.settle();
    const retry = inbox.requests[index + 1];
    expect(retry.headers['x-chancela-timestamp']).toBe(String(Math.floor(due.getTime() / SECOND)));
    expect(isSignedWith(secret, retry)).toBe(true);
    expect(retry.raw).toEqual(inbox.requests[0].raw);
  }
});

test('twenty dead in a row turn it off, and once on again it can be sent the original bytes', async () => {
  const inbox = receiver.inbox(answers(500));
  const { api, workspace_id } = await server.workspace();
  const endpoint = await endpointOf(api, inbox.url);
  const rowsOf = (table) =>
    server.db
      .selectFrom(table)
      .selectAll()
      .where('workspaceId', '=', workspace_id)
      .where('subjectId', '=', endpoint.id)
      .orderBy('id')
      .execute();
  const first = await api.send();
  for (let count = 1; count < 19; count++) await api.send();
  await exhaustAttempts(server);
  expect(await endpoint.read()).toMatchObject({ status: 'active', failure_count: 19 });
  await api.send();
  await exhaustAttempts(server);
  expect(await endpoint.read()).toMatchObject({ status: 'suspended', failure_count: 20 });
  const details = { name: 'ERP', dead_deliveries: 20, last_error: 'The receiver answered HTTP 500.' };
  expect(await rowsOf('notices')).toMatchObject([{ kind: 'webhook_turned_off', details }]);
  expect((await rowsOf('auditEntries')).at(-1)).toMatchObject({
    action: 'webhook.turned_off',
    actor: { type: 'system' },
    details,
  });

  const [original] = inbox.requests;
  inbox.behaviour = answers(200);
  succeeded(await api.post(`/envelopes/${first.id}/cancel`));
  await server.settle();
  const [missed] = await endpoint.deliveries();
  expect(missed).toMatchObject({ event: 'envelope.cancelled', status: 'dead', attempts: [] });
  expect(outcome(await endpoint.resend(original.id))).toBe('409 webhook_turned_off');
  expect(inbox.requests).toHaveLength(100);

  expect(succeeded(await endpoint.change({ status: 'active' }))).toMatchObject({ status: 'active', failure_count: 0 });
  expect(await rowsOf('notices')).toEqual([]);
  expect(succeeded(await endpoint.resend(original.id))).toMatchObject({ id: original.id, status: 'pending' });
  succeeded(await endpoint.resend(missed.id));
  await server.settle();
  expect(inbox.requests.slice(100).map(({ id }) => id)).toEqual([original.id, missed.id]);
  expect(inbox.requests[100].raw).toEqual(original.raw);
  expect(await endpoint.deliveries('?status=delivered')).toMatchObject([{ attempt_count: 1 }, { attempt_count: 6 }]);
});

test('a resend brings five fresh attempts, and a delivered one resets the count', async () => {
  const inbox = receiver.inbox(answers(500));
  const { delivery, resend, read } = await oneDeliveryTo(inbox);
  await exhaustAttempts(server);
  const { id } = await delivery();
  succeeded(await resend(id));
  await exhaustAttempts(server);
  expect(await delivery()).toMatchObject({ status: 'dead', attempt_count: 10 });
  expect((await read()).failure_count).toBe(2);
  inbox.behaviour = answers(200);
  succeeded(await resend(id));
  await server.settle();
  expect(await read()).toMatchObject({ failure_count: 0, last_success_at: expect.any(String) });
});

test('a resend during an attempt is not lost to that attempt', async () => {
  const held = [];
  const inbox = receiver.inbox((response) => held.push(response));
  const { delivery, resend } = await oneDeliveryTo(inbox);
  await inbox.waitFor(1);
  succeeded(await resend(inbox.requests[0].id));
  inbox.behaviour = answers(200);
  held[0].end();
  await server.settle();
  expect(await delivery()).toMatchObject({ status: 'delivered', attempt_count: 2 });
});

test('a retry that falls due while the endpoint is paused is not made, and is no failure', async () => {
  const inbox = receiver.inbox(answers(500));
  const { delivery, change, read } = await oneDeliveryTo(inbox);
  await server.settle();
  succeeded(await change({ status: 'paused' }));
  await exhaustAttempts(server);
  expect(await delivery()).toMatchObject({ status: 'dead', attempt_count: 1, last_error: 'The webhook is paused.' });
  expect(await read()).toMatchObject({ status: 'paused', failure_count: 0 });
});

test("a job left by a worker that died is taken up, and doesn't run ahead of its schedule", async () => {
  const inbox = receiver.inbox(answers(500));
  const { delivery } = await oneDeliveryTo(inbox);
  await server.settle();
  const abandoned = { runAt: new Date(0), leasedUntil: new Date(Date.now() - 1) };
  await server.db
    .updateTable('jobs')
    .set(abandoned)
    .where('subjectId', '=', (await delivery()).id)
    .execute();
  await server.settle();
  expect(inbox.requests).toHaveLength(1);
  inbox.behaviour = answers(200);
  server.clock.advance(MINUTE);
  await server.settle();
  expect(await delivery()).toMatchObject({ status: 'delivered', attempt_count: 2 });
});
