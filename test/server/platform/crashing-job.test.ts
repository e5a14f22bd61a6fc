import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { checkJobs } from '../../../src/features/operations/doctor/check-services.js';
import { tellOfCrashes } from '../../../src/features/workspaces/index.js';
import { enqueue, JobRunner } from '../../../src/platform/jobs/index.js';
import { serveHere } from '../../operations/support.js';
import { logIn } from '../../support/console.js';
import { ANA, BRUNO } from '../../support/envelope-api.js';
import { outcome } from '../../support/http.js';
import { chancela } from '../../support/processes.js';
import { useServer } from '../../support/server.js';
import { signAll } from '../../support/signer.js';

const server = await useServer({ role: 'web', settings: { LOG_LEVEL: 'silent' } });
const { db, context } = server;
const endLeases = () =>
  db
    .updateTable('jobs')
    .set({ leasedUntil: new Date(0) })
    .where('leasedUntil', 'is not', null)
    .execute();
const mailJobs = () => db.selectFrom('jobs').selectAll().where('kind', '=', 'send_mail').orderBy('seq').execute();

async function runWorker(kind: string, fatalSubject: string) {
  const options = { env: server.env, stdio: 'inherit' } as const;
  const [code] = await once(
    spawn(process.execPath, ['test/support/dying-worker.js', kind, fatalSubject], options),
    'exit',
  );
  await endLeases();
  return code === 0 ? 'lived' : 'died';
}

async function restartServer() {
  const worker = await serveHere({ ...server.env, CHANCELA_LOG_LEVEL: 'silent' }, 'worker');
  await worker.jobs.settle();
  await worker.close();
}

test('a job that kills its process is parked and shown, stays so through restarts, and its neighbours finish', async () => {
  const [workspace, stranger] = [await server.workspace(), await server.workspace()];
  const { id } = await workspace.api.send({
    signers: [ANA, BRUNO, { name: 'Carla Dias', email: 'carla@example.com' }],
  });
  const fatal = (await mailJobs())[1].subjectId;
  const lives = [];
  for (let run = 0; run < 6; run++) lives.push([await runWorker('send_mail', fatal), (await mailJobs()).length]);
  // After two deaths together they run one at a time, and the first gets through.
  expect(lives).toEqual([3, 3, 2, 2, 2, 2].map((left) => ['died', left]));

  await restartServer();
  await restartServer();
  expect(await mailJobs()).toMatchObject([{ subjectId: fatal, attempt: 7, parkedAt: expect.any(Date) }]);
  expect(await runWorker('send_mail', fatal)).toBe('lived');
  expect((await checkJobs(context))[0]).toMatchObject({ level: 'fault', text: expect.stringContaining('jobs retry') });
  const [owner, outsider] = [await logIn(server, workspace.owner), await logIn(server, stranger.owner)];
  const notices = async (member) => (await member.get('/notices')).body.items;
  const [notice] = await notices(owner);
  expect(notice).toMatchObject({ kind: 'job_crashing', details: { job: 'send_mail' }, envelope: { id } });
  expect(await notices(outsider)).toEqual([]);
  expect(outcome(await outsider.post(`/notices/${notice.id}/retry`))).toBe('404 not_found');

  expect(outcome(await owner.post(`/notices/${notice.id}/retry`))).toBe('204');
  expect([await notices(owner), await runWorker('send_mail', fatal)]).toEqual([[], 'died']);
  await restartServer();
  expect(await notices(owner)).toHaveLength(1);

  expect(await chancela(['jobs', 'retry'], server.env)).toMatchObject({ code: 0, stdout: `send_mail ${fatal}\n` });
  await restartServer();
  expect([await notices(owner), await mailJobs()]).toEqual([[], []]);
});

test('a certification that was parked so is shown on its envelope, and trying again certifies it', async () => {
  const { api, owner } = await server.workspace();
  const envelope = await api.send();
  await signAll(envelope);
  const job = await db
    .updateTable('jobs')
    .set({ unfinished: 6 })
    .where('subjectId', '=', envelope.id)
    .where('kind', '=', 'certification')
    .returningAll()
    .executeTakeFirstOrThrow();
  await restartServer();
  const member = await logIn(server, owner);
  const [notice] = (await member.get('/notices')).body.items;
  expect(notice).toMatchObject({ kind: 'certification_failed', subjectId: job.subjectId });
  await member.post(`/notices/${notice.id}/retry`);
  await restartServer();
  expect(outcome(await api.artifact(envelope.id, 'signed'))).toBe('200');
  expect((await member.get('/notices')).body.items).toEqual([]);
});

test('a job is not blamed for runs whose end the database could not record', async () => {
  let runs = 0;
  let full = false;
  const unsynced = (work) => {
    if (!full) return context.db.unsynced(work);
    full = false;
    return Promise.reject(new Error('The disk is full.'));
  };
  const run = async () => {
    full = ++runs <= 8;
  };
  const services = { ...context, db: { ...context.db, unsynced } };
  const runner = new JobRunner(services, [{ kind: 'innocent', slots: 1, run }]);
  await context.db.transact((tx) => enqueue(tx, [{ kind: 'innocent', subjectId: 'a', runAt: new Date() }]));
  await runner.start();
  onTestFinished(() => runner.stop());
  for (let round = 0; round < 10; round++) await runner.settle().then(endLeases);
  expect(runs).toBe(9);
});

test('housekeeping that was parked so is shown in every workspace', async () => {
  await tellOfCrashes(context, { kind: 'expire_envelopes', subjectId: '' }, new Error());
  const told = await db.selectFrom('notices').select('workspaceId as id').orderBy('workspaceId').execute();
  expect(told).toEqual(await db.selectFrom('workspaces').select('id').orderBy('id').execute());
});
