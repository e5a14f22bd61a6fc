import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { startSession } from '../../src/features/accounts/index.js';
import { changeKeyLimit } from '../../src/features/partners/index.js';
import { changePlan } from '../../src/features/workspaces/index.js';
import { consoleClient, ifMatch } from '../support/console.js';
import { ANA, BRUNO, envelopeApi } from '../support/envelope-api.js';
import { call, outcome } from '../support/http.js';
import { newInstallation } from '../support/installation.js';
import { integrationApi } from '../support/integration-api.js';
import { lacks } from '../support/prerequisites.js';
import { lacksPostgres, PATIENTLY, startMinio } from '../support/services.js';
import { signerAt } from '../support/signer.js';
import { startProxy } from '../support/tcp-proxy.js';
import { keysIn, newWorkspace, serveHere } from './support.js';

describe.skipIf(lacksPostgres() || lacks('minio'))('two replicas on PostgreSQL and S3', () => {
  let [installation, minio, store, database, replicas, context] = [];
  const apisOf = ({ api_keys }) => replicas.map(({ url }) => envelopeApi(url, api_keys[0].token));

  beforeAll(async () => {
    [installation, minio] = await Promise.all([newInstallation(process.env.TEST_DATABASE_URL), startMinio()]);
    store = await startProxy(minio.env.CHANCELA_S3_URL);
    database = await startProxy(installation.env.CHANCELA_DATABASE_URL);
    const env = {
      ...installation.env,
      ...minio.env,
      CHANCELA_DATABASE_URL: database.url,
      CHANCELA_S3_URL: store.url,
      CHANCELA_S3_PUBLIC_URL: minio.env.CHANCELA_S3_URL,
      CHANCELA_ARTIFACT_URL_SECONDS: '60',
      CHANCELA_METRICS_TOKEN: 'scraper',
      CHANCELA_LOG_LEVEL: 'silent',
    };
    // Started together on an empty database, so they also race to migrate it.
    replicas = await Promise.all(['web', 'all'].map((role) => serveHere(env, role)));
    context = replicas[0].context;
  });

  afterAll(async () => {
    await Promise.all(replicas.map(({ close }) => close()));
    await Promise.all([store.close(), database.close(), minio.stop()]);
    await installation.remove();
  });

  test('an envelope lives its life with each request going to the other', async () => {
    const apis = apisOf(await newWorkspace(context));
    const racing = await Promise.all(
      [...apis, ...apis].map((api) => api.create({ signers: [ANA, BRUNO] }, 'only-once')),
    );
    expect(new Set(racing.map(({ body }) => body.id)).size).toBe(1);
    const originals = racing.filter(({ headers }) => !headers.has('idempotent-replayed'));
    expect(originals).toHaveLength(1);

    const { id, signers } = originals[0].body;
    const links = signers.map(({ signing_url }, index) => replicas[index].url + new URL(signing_url).pathname);
    expect((await Promise.all(links.map((link) => signerAt(link).sign()))).map(outcome)).toEqual(['200', '200']);
    await replicas[1].jobs.settle();
    const [one, other] = await Promise.all(apis.map((api) => api.artifact(id, 'signed')));
    expect(one.bytes.subarray(0, 5).toString()).toBe('%PDF-');
    expect(other.bytes.equals(one.bytes)).toBe(true);
    expect(outcome(await apis[1].artifact(id, 'package'))).toBe('200');
    expect(installation.storedFiles()).toEqual([]);

    const scrape = (token) =>
      call('GET', `${replicas[1].url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
    expect((await scrape('guess')).status).toBe(401);
    const metrics = String((await scrape('scraper')).bytes);
    expect(metrics).toContain('chancela_job_seconds_count{kind="certification",outcome="done"} 1');
    expect(metrics).toContain(
      'chancela_request_seconds_count{method="POST",route="/api/signing/:token/sign",status="200"} 1',
    );
    expect(metrics).toContain('chancela_jobs{kind="sweep_files",state="later"} 1');
    expect(metrics).toContain('chancela_deliveries{status="dead"} 0');
    expect(metrics).toContain('chancela_database_up 1');
  });

  test('the quota, a rate limit and a revocation hold across them', async () => {
    const made = await newWorkspace(context);
    const [apis, keyId] = [apisOf(made), made.api_keys[0].id];
    const { ownerId } = await changePlan(context, made.workspace_id, { monthlyEnvelopes: 2 });
    const sendings = await Promise.all([...apis, ...apis].map((api) => api.create()));
    expect(sendings.map(({ status }) => status).sort()).toEqual([201, 201, 402, 402]);

    const { version } = await changeKeyLimit(context, keyId, 4);
    const instant = Date.now() + 5000;
    for (const { clock } of replicas) {
      clock.freeze();
      clock.set(new Date(instant));
    }
    const statuses = [];
    for (const api of [...apis, ...apis, ...apis]) statuses.push((await api.get('/me')).status);
    expect(statuses).toEqual([200, 200, 200, 200, 429, 429]);

    const owner = { userId: ownerId, workspaceId: made.workspace_id };
    const session = await context.db.transact((tx) => startSession(tx, owner, new Date()));
    const revoked = await consoleClient(replicas[0].url, session).post(`/api-keys/${keyId}/revoke`, ifMatch(version));
    expect(revoked.status).toBeLessThan(300);
    expect((await apis[1].get('/me')).status).toBe(401);
    for (const { clock } of replicas) {
      clock.thaw();
      clock.set(new Date());
    }
  });

  test('an artifact URL leads straight to the store, and is refused when changed or late', async () => {
    const { applications } = await newWorkspace(context, { applications: [{ name: 'OS' }] });
    const partner = integrationApi(replicas[0].url, applications[0].key);
    const { id } = await partner.send({ title: 'Ordem de serviço + 50%' });
    const { url } = (await partner.artifactUrl(id, 'sealed')).body;
    expect(url.startsWith(`${minio.env.CHANCELA_S3_URL}/`)).toBe(true);
    const { status, headers } = await call('GET', url);
    expect([status, headers.get('content-type')]).toEqual([200, 'application/pdf']);
    expect(headers.get('content-disposition')).toContain(encodeURIComponent('Ordem de serviço + 50%-sealed.pdf'));
    expect((await call('GET', url.replace('Expires=60', 'Expires=600'))).status).toBe(403);

    replicas[0].clock.advance(-62_000);
    const late = await call('GET', (await partner.artifactUrl(id, 'sealed')).body.url);
    replicas[0].clock.advance(62_000);
    expect([late.status, String(late.bytes)]).toEqual([403, expect.stringContaining('expired')]);
  });

  test('a large file goes up in parts and comes back by range, and a failed one leaves nothing', async () => {
    const { storage } = context;
    const bytes = randomBytes(11 * 1024 * 1024);
    async function* upload(failure?: Error) {
      for (let start = 0; start < bytes.length; start += 70_001) yield bytes.subarray(start, start + 70_001);
      if (failure) throw failure;
    }
    for (const content of [upload(), bytes]) {
      const file = await storage.save(content);
      expect((await storage.read(file)).equals(bytes)).toBe(true);
      const range = await buffer(await storage.stream(file, { start: 5_242_870, end: 5_242_899 }));
      expect(range).toEqual(bytes.subarray(5_242_870, 5_242_900));
      (await storage.stream(file)).destroy();
      await storage.remove(file.storageKey);
      await expect(storage.salvage(file.storageKey)).rejects.toMatchObject({ code: 'ENOENT' });
    }
    const before = await keysIn(storage);
    await expect(storage.save(upload(new Error('Hung up')))).rejects.toThrow('Hung up');
    expect(await keysIn(storage)).toEqual(before);
  });

  test.each(['store', 'database'])('with the %s away they answer 503, and recover by themselves', async (name) => {
    const [api] = apisOf(await newWorkspace(context));
    const probe = async (path) => (await call('GET', replicas[0].url + path)).status;
    const proxy = { store, database }[name];
    proxy.cut();
    const during = [outcome(await api.create({}, 'try-again')), await probe('/readyz'), await probe('/healthz')];
    proxy.mend();
    expect(during).toEqual(['503 unavailable', 503, 200]);
    await vi.waitUntil(async () => (await probe('/readyz')) === 200, PATIENTLY);
    const after = await api.create({}, 'try-again');
    expect([after.status, after.headers.has('idempotent-replayed')]).toEqual([201, false]);
  });
});
