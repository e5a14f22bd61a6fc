import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { after, MINUTE } from '../../../src/domain/time.js';
import { enqueue } from '../../../src/platform/jobs/index.js';
import { claim, findDue, renew } from '../../../src/platform/jobs/leases.js';
import { ANA } from '../../support/envelope-api.js';
import { postgresUrl } from '../../support/installation.js';
import { useSmtp } from '../../support/mail.js';
import { spawnServer } from '../../support/processes.js';
import { answers, hangs, useReceiver } from '../../support/receiver.js';
import { prefixed, startServer } from '../../support/server.js';
import { signAll } from '../../support/signer.js';
import { endpointOf, partnerOf, simple } from './support.js';

const receiver = await useReceiver();
const smtp = await useSmtp();

const people = (count) =>
  Array.from({ length: count }, (_, index) => simple({ name: `P${index}`, email: `p${index}@example.com` }));

test('200 deliveries owed to a receiver that hangs keep nothing else waiting', async ({ onTestFinished }) => {
  // No attempt times out within the test, so whatever had to wait for one would never come.
  const server = await startServer(receiver.reachable({ WEBHOOK_TIMEOUT_SECONDS: '300', SMTP_URL: smtp.url }));
  const [stuck, healthy] = [receiver.inbox(hangs), receiver.inbox()];
  onTestFinished(async () => {
    stuck.behaviour = answers(200);
    receiver.dropConnections();
    await server.close();
  });
  const { api, create, subscription } = await partnerOf(server, stuck.url);
  for (let count = 0; count < 40; count++) await create({ signers: people(4) });
  await stuck.waitFor(8);

  await endpointOf(api, healthy.url, ['envelope.sent', 'document.ready']);
  const envelope = await api.send();
  expect((await smtp.waitFor(ANA.email, /Contrato/)).link).toBe(envelope.signers[0].signing_url);
  await signAll(envelope);
  await healthy.waitFor(2);
  expect(healthy.events()).toEqual(['envelope.sent', 'document.ready']);

  const owed = await server.db
    .selectFrom('deliveries')
    .select('status')
    .where('webhookId', '=', subscription.id)
    .execute();
  expect(owed).toEqual(Array(200).fill({ status: 'pending' }));
  expect(stuck.requests).toHaveLength(8);
});

test("beside a full receiver, a look at the queue finds each other receiver's next delivery", async ({
  onTestFinished,
}) => {
  const server = await startServer({ role: 'web' });
  onTestFinished(server.close);
  const now = server.clock.now();
  const job = (subjectId, runAt = now) => ({
    kind: 'k',
    subjectId,
    groupKey: subjectId[0],
    orderKey: subjectId.slice(0, 2),
    runAt,
  });
  const jobs = [job('bx1'), job('dx1'), job('dx2'), job('dy1'), job('ax1'), job('cx1', after(now, MINUTE))];
  await server.context.db.transact((tx) => enqueue(tx, jobs));
  async function take() {
    const due = await findDue(server.db, { kind: 'k', limit: 32, fullGroups: ['b'], fullShares: [] }, now);
    const claimed = await claim(
      server.db,
      due.map(({ seq }) => seq),
      now,
    );
    return claimed.map(({ subjectId }) => subjectId).sort();
  }
  expect([await take(), await take()]).toEqual([['ax1', 'dx1'], ['dy1']]);
});

test('the leases of as many deliveries as one process runs are renewed at once', async ({ onTestFinished }) => {
  const server = await startServer({ ...receiver.reachable(), role: 'web' });
  onTestFinished(server.close);
  const { create } = await partnerOf(server, receiver.inbox().url);
  for (let count = 0; count < 6; count++) await create({ signers: people(99) });
  const jobs = server.db.selectFrom('jobs').where('kind', '=', 'webhook_delivery');
  const queued = await jobs.select('seq').execute();
  const [lost, ...held] = await claim(
    server.db,
    queued.map(({ seq }) => seq),
    server.clock.now(),
  );
  await server.db
    .updateTable('jobs')
    .set({ leasedUntil: new Date(0) })
    .execute();
  await renew(server.db, [{ ...lost, attempt: lost.attempt - 1 }, ...held]);
  expect(held).toHaveLength(599);
  expect(await jobs.select('seq').where('leasedUntil', '<', new Date()).execute()).toEqual([{ seq: lost.seq }]);
});

test.runIf(postgresUrl)(
  'two processes deliver 1,000 events, each once and in order',
  { timeout: 240_000 },
  async ({ onTestFinished }) => {
    const server = await startServer({ ...receiver.reachable(), role: 'web' });
    const workers = [];
    onTestFinished(async () => {
      await Promise.all(workers.map((worker) => worker.stop('SIGKILL')));
      await server.close();
    });
    // One process has 8 requests open at most, so the first 16 are answered only once both take part.
    const held = [];
    const inbox = receiver.inbox((response) => {
      if (held.push(response) < 16) return;
      inbox.behaviour = answers(200);
      for (const one of held) one.end();
    });
    const { create } = await partnerOf(server, inbox.url);
    const documents = [];
    for (let count = 0; count < 50; count++) documents.push(await create({ signers: people(19) }));

    const NODE_EXTRA_CA_CERTS = join(server.dataDir, 'receiver.pem');
    writeFileSync(NODE_EXTRA_CA_CERTS, receiver.certificate);
    const { settings } = receiver.reachable({ WEBHOOK_TIMEOUT_SECONDS: '300' });
    const env = { ...server.env, ...prefixed(settings), NODE_EXTRA_CA_CERTS };
    for (const _ of [1, 2]) workers.push(await spawnServer(env, ['--role', 'worker']));
    await inbox.waitFor(1000);
    expect(await Promise.all(workers.map((worker) => worker.stop()))).toEqual([0, 0]);

    expect(inbox.requests).toHaveLength(1000);
    for (const { id, signers } of documents) {
      const heard = inbox.requests.filter(({ body }) => body.document.id === id);
      expect(heard.map(({ body }) => body.signer?.id)).toEqual([undefined, ...signers.map((signer) => signer.id)]);
    }
    const deliveries = await server.db.selectFrom('deliveries').select(['status', 'attempts']).execute();
    expect(deliveries).toEqual(Array(1000).fill({ status: 'delivered', attempts: 1 }));
  },
);
