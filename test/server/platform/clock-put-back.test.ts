import { afterEach, expect, test, vi } from 'vitest';
import { firstBrokenLink } from '../../../src/domain/envelopes/trail.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/domain/time.js';
import { readTrail } from '../../../src/features/envelopes/index.js';
import { recordAudit } from '../../../src/features/workspaces/index.js';
import { newIdAfter } from '../../../src/platform/ids.js';
import { enqueue } from '../../../src/platform/jobs/index.js';
import { claim } from '../../../src/platform/jobs/leases.js';
import { logIn } from '../../support/console.js';
import { outcome } from '../../support/http.js';
import { answers, useReceiver } from '../../support/receiver.js';
import { useServer } from '../../support/server.js';
import { signAll, signerAt } from '../../support/signer.js';
import { sendAsOwner, someone } from '../../support/signing-cases.js';
import { endpointOf } from '../webhooks/support.js';

const receiver = await useReceiver();
const server = await useServer(receiver.reachable({ LOG_LEVEL: 'silent' }));
const { context, db } = server;
afterEach(() => vi.useRealTimers().restoreAllMocks());

/** The system's own clock is wrong, so leases are too. */
async function aDayAhead(work) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + DAY, shouldAdvanceTime: true });
  const result = await work();
  await server.settle();
  vi.useRealTimers();
  return result;
}

/** Moves the clock that nobody sets, by which a leap is seen to last. */
async function minutesLater(minutes: number) {
  const now = performance.now.bind(performance);
  const later = vi.spyOn(performance, 'now').mockImplementation(() => now() + minutes * MINUTE);
  await server.settle();
  later.mockRestore();
}

test('a clock that leaps ahead expires nothing until it has stayed there for ten minutes', async () => {
  const { api } = await server.workspace();
  const { id } = await api.send({ expires_at: new Date(Date.now() + HOUR).toISOString() });
  const status = async () =>
    (await db.selectFrom('envelopes').select('status').where('id', '=', id).executeTakeFirst()).status;
  const open = await status();
  await aDayAhead(() => server.settle().then(() => minutesLater(9)));
  await server.settle();
  expect(await status()).toBe(open);
  await aDayAhead(() => server.settle().then(() => minutesLater(10)));
  await server.settle();
  expect(await status()).toBe('expired');
});

test('a clock that was a day ahead strands neither the expiry job nor a back-off', async () => {
  const { api } = await server.workspace();
  const inbox = receiver.inbox(answers(500));
  await endpointOf(api, inbox.url, ['envelope.sent']);
  await aDayAhead(async () => {
    await api.send();
    await server.settle();
    await minutesLater(10);
  });
  expect(inbox.requests).toHaveLength(1);
  inbox.behaviour = answers(200);
  await server.settle();
  expect(inbox.requests).toHaveLength(2);

  const { id, expires_at } = await api.send({ expires_at: new Date(Date.now() + HOUR).toISOString() });
  server.clock.set(new Date(Date.parse(expires_at) + SECOND));
  await server.settle();
  server.clock.set(new Date());
  expect((await readTrail(db, id)).at(-1).type).toBe('envelope_expired');
});

test('nor a job that was queued or leased meanwhile', async () => {
  const jobs = db.selectFrom('jobs').selectAll().where('kind', '=', 'elsewhere').orderBy('seq');
  await aDayAhead(async () => {
    const queued = ['leased', 'waiting'].map((subjectId) => ({ kind: 'elsewhere', subjectId, runAt: new Date() }));
    await context.db.transact((tx) => enqueue(tx, queued));
    await claim(db, [(await jobs.executeTakeFirst()).seq], new Date());
  });
  await server.settle();
  const [leased, waiting] = await jobs.execute();
  expect(waiting.runAt.getTime()).toBeLessThanOrEqual(server.clock.now().getTime());
  // Its holder may be alive, so it keeps a lease of the usual length.
  expect(leased.leasedUntil - leased.timedAt).toBeCloseTo(30 * SECOND, -3);
  expect(leased.timedAt.getTime()).toBeLessThanOrEqual(Date.now());
});

test('a limit keeps its count but not its wrong end, and a signer can ask for a new code', async () => {
  const tryOnce = () => context.limiter.count('log-ins', 1, MINUTE);
  const people = [someone('Ana Souza', { level: 'advanced', cpf: '529.982.247-25', birthDate: '1985-04-23' })];
  const { signers } = await sendAsOwner(server, await server.workspace(), { signers: people });
  const askForCode = async () => outcome(await signerAt(signers[0].link).post('/code'));
  expect(await aDayAhead(async () => [await tryOnce(), await askForCode()])).toEqual([null, '202']);
  expect([await tryOnce(), await askForCode(), await askForCode()]).toEqual([60, '202', '429 code_too_soon']);
});

test('no entry of the trail is dated before the one it follows, and the envelope is certified', async () => {
  const { api } = await server.workspace();
  const envelope = await aDayAhead(() => api.send());
  await signAll(envelope);
  await server.settle();
  const trail = await readTrail(db, envelope.id);
  const times = trail.map(({ at }) => at);
  expect([trail.at(-1).type, firstBrokenLink(trail), times]).toEqual(['envelope_certified', null, times.toSorted()]);
});

test('nor of the audit log, even after one by a process whose ids ran ahead too', async () => {
  const { owner, workspace_id: workspaceId } = await server.workspace();
  const record = (subjectId: string) =>
    context.db.transact((tx) =>
      recordAudit(tx, owner, { workspaceId, action: 'notice.dismissed', subjectId }, new Date()),
    );
  await aDayAhead(() => record('first'));
  const id = newIdAfter('0fffffff-0000-7000-8000-000000000000');
  await db.updateTable('auditEntries').set({ id }).where('subjectId', '=', 'first').execute();
  await record('second');
  const [second, first] = (await (await logIn(server, owner)).get('/audit')).body.items;
  expect([first.subjectId, second.subjectId, second.at]).toEqual(['first', 'second', first.at]);
});
