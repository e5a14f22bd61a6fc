import type { Updateable } from 'kysely';
import { after, HOUR, MINUTE, SECOND } from '../../domain/time.js';
import type { Clock } from '../clock.js';
import type { Database, JobsTable } from '../database/index.js';
import type { HoldReader } from '../hold.js';
import type { Log } from '../log.js';
import { isOutage } from '../outages.js';
import type { Settings } from '../settings.js';
import { crashesOf, MOST_CRASHES } from './crashes.js';
import type { Job, JobKind } from './job.js';
import { release } from './leases.js';

export interface JobServices {
  db: Database;
  clock: Clock;
  log: Log;
  settings?: Pick<Settings, 'jobLeaseMs'>;
  /** No job is taken while the installation is held. */
  hold?: HoldReader;
  /** Called for a job that is being parked because it kept killing its process. */
  onCrashing?(job: Job, error: Error): Promise<void>;
}

const BACKOFF = [2 * SECOND, 10 * SECOND, 30 * SECOND, 2 * MINUTE, 10 * MINUTE];
// An outage usually ends by itself, so the job is retried for a day before it is parked.
const OUTAGE_BACKOFF = [...BACKOFF.slice(0, 3), ...Array<number>((24 * HOUR) / MINUTE).fill(MINUTE)];

/** Runs a claimed job. Returns false if its result could not be written to the queue. */
export async function runJob(services: JobServices, kind: JobKind, job: Job): Promise<boolean> {
  const { db, log } = services;
  try {
    const next = await (crashesOf(job) < MOST_CRASHES ? runOnce : parkForCrashing)(services, kind, job);
    await db.unsynced((queries) => release(queries, job, next));
    return true;
  } catch (err) {
    log.error(
      { err, job: job.kind, subject: job.subjectId },
      'A job could not be settled, and waits for its lease to end',
    );
    return false;
  }
}

function runOnce(services: JobServices, kind: JobKind, job: Job): Promise<Updateable<JobsTable> | null> {
  return kind.run(job).then(
    (again) => {
      const runAt = again ?? (kind.everyMs ? after(services.clock.now(), kind.everyMs) : null);
      return runAt && { runAt, tries: job.tries + 1, failures: 0, lastError: null };
    },
    (error: Error) => afterFailure(services, kind, job, error),
  );
}

function failedWith(job: Job, { message }: Error): Updateable<JobsTable> {
  return { tries: job.tries + 1, failures: job.failures + 1, lastError: message };
}

async function parkForCrashing(services: JobServices, kind: JobKind, job: Job): Promise<Updateable<JobsTable>> {
  const error = new Error(`The process died during each of its last ${MOST_CRASHES} runs.`);
  services.log.error({ job: job.kind, subject: job.subjectId }, 'A job kept killing its process and was parked');
  await kind.onParked?.(job, error);
  await services.onCrashing?.(job, error);
  return { ...failedWith(job, error), unfinished: MOST_CRASHES, parkedAt: services.clock.now() };
}

async function afterFailure(
  { clock, log }: JobServices,
  kind: JobKind,
  job: Job,
  err: Error,
): Promise<Updateable<JobsTable>> {
  const failed = failedWith(job, err);
  const delay = kind.everyMs ?? (isOutage(err) ? OUTAGE_BACKOFF : BACKOFF)[job.failures];
  log.error(
    { err, job: job.kind, subject: job.subjectId },
    delay ? 'A job failed' : 'A job kept failing and was parked',
  );
  if (delay) return { ...failed, runAt: after(clock.now(), delay) };
  await kind.onParked?.(job, err);
  return { ...failed, parkedAt: clock.now() };
}
