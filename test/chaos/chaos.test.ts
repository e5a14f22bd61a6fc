import { test } from 'vitest';
import { closeContext, openContext } from '../../src/app.js';
import { readSettings } from '../../src/config.js';
import { provision } from '../../src/features/operations/index.js';
import { envelopeApi } from '../support/envelope-api.js';
import { succeeded } from '../support/http.js';
import { lacks } from '../support/prerequisites.js';
import { provisioningFile } from '../support/server.js';
import { lacksPostgres } from '../support/services.js';
import { brokenPromises, queueDrained } from './audit.js';
import { retryingClients } from './clients.js';
import { startCluster } from './cluster.js';
import { damageFiles } from './damage.js';
import { causeFaults, seeded } from './faults.js';

const isFull = process.env.CHAOS_SIZE === 'full';
const SIZE = isFull
  ? { envelopes: 500, kills: 30, outages: 2, silences: 2, damagedFiles: 30, patienceSeconds: 30 }
  : { envelopes: 18, kills: 2, outages: 1, silences: 1, damagedFiles: 3, patienceSeconds: 12 };
const SEED = process.env.CHAOS_SEED ?? '1';

async function run(postgres: string | null, { expect, onTestFinished }) {
  const cluster = await startCluster(postgres, SIZE.patienceSeconds);
  onTestFinished(cluster.close);
  const context = await openContext(readSettings(cluster.env));
  onTestFinished(() => closeContext(context));
  const [{ token }] = (await provision(context, provisioningFile())).api_keys;
  const endpoint = { name: 'ERP', url: cluster.hooks.url, events: ['*'] };
  const headers = { 'idempotency-key': 'endpoint' };
  succeeded(await envelopeApi(cluster.replicas[0].url, token).post('/webhooks', { json: endpoint, headers }));

  const clients = retryingClients(cluster, token, seeded(`clients ${SEED}`));
  const caused = await causeFaults(cluster, SIZE, seeded(`faults ${SEED}`), clients);
  const acknowledged = await clients.acknowledged();
  await queueDrained(context);
  const arrived = { mails: cluster.smtp.inbox.length, webhooks: cluster.hooks.requests.length };
  if (isFull) console.log(postgres ? 'PostgreSQL' : 'SQLite', { seed: SEED, ...caused, ...clients.tally, ...arrived });

  expect(await damageFiles(context, cluster, token, acknowledged.slice(0, SIZE.damagedFiles))).toEqual([]);
  expect(await brokenPromises(context, cluster, acknowledged)).toEqual([]);
  expect(clients.tally.serverErrors).toEqual([]);
  expect(caused).toMatchObject({ kills: SIZE.kills, silences: SIZE.silences * (postgres ? 5 : 1), crashes: 0 });
  if (postgres) expect(caused.killsAtCommit).toBeGreaterThan(0);
  expect(acknowledged).toHaveLength(SIZE.envelopes);
  if (!isFull) return;
  // Faults that met no request would prove nothing. A short run can miss by chance.
  expect(clients.tally.unanswered).toBeGreaterThan(0);
  expect(clients.tally.unavailable).toBeGreaterThan(0);
}

// Side by side, since each spends most of its time waiting for leases and silences to end.
const options = { concurrent: true, timeout: isFull ? 3_600_000 : 900_000 };
const promise = `none of ${SIZE.envelopes} envelopes is lost or done twice through ${SIZE.kills} kills, outages, silent connections and damaged files`;

test(`on SQLite, ${promise}`, options, (tools) => run(null, tools));

test.skipIf(lacksPostgres() || lacks('minio'))(`on PostgreSQL and S3, ${promise}`, options, (tools) =>
  run(process.env.TEST_DATABASE_URL, tools),
);
