import { sql } from 'kysely';
import pg from 'pg';
import { describe, test, vi } from 'vitest';
import { readSettings } from '../../src/config.js';
import { rehashFiles } from '../../src/features/operations/doctor/rehash.js';
import { openEngine } from '../../src/platform/database/database.js';
import { migrate } from '../../src/platform/database/migrate.js';
import { MIGRATIONS } from '../../src/platform/database/migrations/index.js';
import { ANA, BRUNO, envelopeApi } from '../support/envelope-api.js';
import { call, outcome } from '../support/http.js';
import { newInstallation } from '../support/installation.js';
import { startSmtp } from '../support/mail.js';
import { lacksPostgres, PATIENTLY } from '../support/services.js';
import { offerFor, signAll, signerAt } from '../support/signer.js';
import { SAYS, startProxy } from '../support/tcp-proxy.js';
import { newWorkspace, serveHere } from './support.js';

// A lock is then waited for 2 s, a statement or an idle transaction gets 6 s, and silence 8 s.
const TIMEOUT_SECONDS = 6;
const SILENCE_LOGGED = [{ seconds: 8 }, 'A database connection went silent and was dropped'];

/** A server that reaches PostgreSQL through a proxy, and a way to start others that reach it directly. */
async function behindProxy(onTestFinished, settings = {}) {
  const installation = await newInstallation(process.env.TEST_DATABASE_URL);
  onTestFinished(installation.remove);
  const proxy = await startProxy(installation.env.CHANCELA_DATABASE_URL);
  onTestFinished(proxy.close);
  const env = {
    ...installation.env,
    CHANCELA_DATABASE_TIMEOUT_SECONDS: String(TIMEOUT_SECONDS),
    CHANCELA_LOG_LEVEL: 'silent',
    ...settings,
  };
  const serve = async (changes, role) => {
    const server = await serveHere({ ...env, ...changes }, role);
    onTestFinished(server.close);
    return server;
  };
  const server = await serve({ CHANCELA_DATABASE_URL: proxy.url }, 'all');
  const [{ token }] = (await newWorkspace(server.context)).api_keys;
  return {
    ...server,
    env,
    proxy,
    token,
    api: envelopeApi(server.url, token),
    errors: vi.spyOn(server.context.log, 'error'),
    healthyReplica: () => serve({}, 'web'),
  };
}

// Side by side, since each spends its time waiting for a limit.
describe.skipIf(lacksPostgres()).concurrent('a PostgreSQL connection that goes silent', () => {
  test('under the job poll fails /readyz, is dropped, and mail and certification go on', async (tools) => {
    const { expect, onTestFinished } = tools;
    const smtp = await startSmtp();
    onTestFinished(smtp.stop);
    const { url, proxy, api, errors } = await behindProxy(onTestFinished, { CHANCELA_SMTP_URL: smtp.url });
    const envelope = await api.send();
    const readiness = async () => (await call('GET', `${url}/readyz`)).body.error?.message ?? 'ready';
    expect(await readiness()).toBe('ready');

    const { dropped } = await proxy.silenceAfter(SAYS.jobPoll);
    const again = proxy.silenceAfter(SAYS.jobPoll);
    await signAll(envelope);
    await dropped;
    expect(errors).toHaveBeenCalledWith(...SILENCE_LOGGED);
    await again;
    expect(await readiness()).toBe('This process has stopped taking jobs.');
    expect(outcome(await call('GET', `${url}/healthz`))).toBe('200');

    const copy = await smtp.waitFor(ANA.email, /^Assinado/);
    expect(copy.attachments[0].content.equals((await api.artifact(envelope.id, 'signed')).bytes)).toBe(true);
    expect(await readiness()).toBe('ready');
  });

  test("with an envelope's lock takes one connection of a healthy replica, and the lock is freed", async (tools) => {
    const { expect, onTestFinished } = tools;
    const { env, proxy, api, token, healthyReplica } = await behindProxy(onTestFinished);
    const healthy = await healthyReplica();
    const [stuck, other] = [await api.send({ signers: [ANA, BRUNO] }), await api.send()];
    const there = ({ signing_url }) => signerAt(healthy.url + new URL(signing_url).pathname);
    const [ana, bruno] = [signerAt(stuck.signers[0].signing_url), there(stuck.signers[1])];
    const [anasOffer, brunosOffer] = [offerFor((await ana.get()).body), offerFor((await bruno.get()).body)];
    const watcher = new pg.Client(env.CHANCELA_DATABASE_URL);
    await watcher.connect();
    onTestFinished(() => watcher.end());
    const waiters = "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
    const counts = [];
    const countWaiters = async () => counts.push((await watcher.query(waiters)).rowCount) && counts.at(-1);

    const silenced = proxy.silenceAfter(SAYS.envelopeLock);
    const lost = ana.post('/sign', { json: anasOffer });
    await silenced;
    const crowd = Promise.all(Array.from({ length: 30 }, () => bruno.post('/sign', { json: brunosOffer })));
    await vi.waitUntil(countWaiters, PATIENTLY);
    expect(outcome(await envelopeApi(healthy.url, token).get(`/envelopes/${stuck.id}`))).toBe('200');
    expect(outcome(await there(other.signers[0]).sign())).toBe('200');
    await countWaiters();
    expect(Math.max(...counts)).toBe(1);

    expect((await crowd).map(outcome)).toContain('503 unavailable');
    expect((await crowd).map(({ status }) => status)).not.toContain(500);
    expect(outcome(await lost)).toBe('503 unavailable');
    expect(outcome(await there(stuck.signers[0]).sign())).toBe('200');
  });

  test('at a commit gives 503, and the repeated call finds the envelope with its files', async (tools) => {
    const { expect, onTestFinished } = tools;
    const { proxy, api, context } = await behindProxy(onTestFinished);
    void proxy.silenceAfter(/envelope_sent/, SAYS.commit);
    const unknown = await api.create({}, 'only-once');
    expect([outcome(unknown), unknown.headers.get('retry-after')]).toEqual(['503 unavailable', '5']);
    const repeated = await api.create({}, 'only-once');
    expect(repeated.headers.get('idempotent-replayed')).toBe('true');
    expect(await rehashFiles(context)).toEqual([{ level: 'ok', text: 'All 1 are as they were stored.' }]);
  });

  test('while it listens is replaced, and during a snapshot is dropped', async ({ expect, onTestFinished }) => {
    const { proxy, context, errors } = await behindProxy(onTestFinished);
    const { dropped } = await proxy.silenceAfter(/select 1\0/);
    const replaced = proxy.silenceAfter(/listen chancela_work/);
    void proxy.silenceAfter(/declare whole_table/);
    const reading = context.db.snapshot(({ rows }) => rows('users')[Symbol.asyncIterator]().next());
    await expect(reading).rejects.toThrow('The connection to PostgreSQL was lost: it went silent');
    await Promise.all([dropped, replaced]);
    expect(errors.mock.calls.filter(([, text]) => text === SILENCE_LOGGED[1])).toHaveLength(2);
  });

  test('is not mistaken for long work, while an ordinary statement is cut short', async (tools) => {
    const { expect, onTestFinished } = tools;
    const { env, context, errors } = await behindProxy(onTestFinished);
    const pastEveryLimit = 'select pg_sleep(10)';
    const engine = openEngine(readSettings(env), context.log);
    onTestFinished(engine.close);
    const slowly = sql.raw(pastEveryLimit).execute(context.db.unhurried);
    const [users] = await Promise.all([
      context.db.snapshot(async ({ rows }) => {
        await slowly;
        return (await rows('users')[Symbol.asyncIterator]().next()).value;
      }),
      migrate(engine, { ...MIGRATIONS, '9999-slow': () => `${pastEveryLimit};` }),
      expect(sql.raw(pastEveryLimit).execute(context.db.query)).rejects.toThrow('statement timeout'),
    ]);
    expect(users).toHaveLength(1);
    expect(errors).not.toHaveBeenCalled();
  });
});
