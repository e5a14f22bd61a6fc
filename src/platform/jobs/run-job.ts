import type { Updateable } from 'kysely';
import { after, HOUR, MINUTE, SECOND } from '../../domain/time.js';
import type { Clock } from '../clock.js';
import type { Database, JobsTable } from '../database/index.js';
import type { HoldReader } from '../hold.js';
import type { Log } from '../log.js';
import { isOutage } from '../outages.js';
import type { Job, JobKind } from './job.js';
import { release } from './leases.js';

export interface JobServices {
  db: Database;
  clock: Clock;
  log: Log;
  /** No job is taken while the installation is held. */
  hold?: HoldReader;
}

const BACKOFF = [2 * SECOND, 10 * SECOND, 30 * SECOND, 2 * MINUTE, 10 * MINUTE];
// An outage mends without anyone touching the job, so it is waited out for a day.
const OUTAGE_BACKOFF = [...BACKOFF.slice(0, 3), ...Array<number>((24 * HOUR) / MINUTE).fill(MINUTE)];

export async function runJob(services: JobServices, kind: JobKind, job: Job): Promise<void> {
  const { db, clock, log } = services;
  try {
    const next = await kind.run(job).then(
      (again) => {
        const runAt = again ?? (kind.everyMs ? after(clock.now(), kind.everyMs) : null);
        return runAt && { runAt, tries: job.tries + 1, failures: 0, lastError: null };
      },
      (error: Error) => afterFailure(services, kind, job, error),
    );
    await db.unsynced((queries) => release(queries, job, next));
  } catch (err) {
    log.error(
      { err, job: job.kind, subject: job.subjectId },
      'A job could not be settled, and waits for its lease to end',
    );
  }
}

async function afterFailure(
  { clock, log }: JobServices,
  kind: JobKind,
  job: Job,
  err: Error,
): Promise<Updateable<JobsTable>> {
  const failed = { tries: job.tries + 1, failures: job.failures + 1, lastError: err.message };
  const delay = kind.everyMs ?? (isOutage(err) ? OUTAGE_BACKOFF : BACKOFF)[job.failures];
  log.error(
    { err, job: job.kind, subject: job.subjectId },
    delay ? 'A job failed' : 'A job kept failing and was parked',
  );
  if (delay) return { ...failed, runAt: after(clock.now(), delay) };
  await kind.onParked?.(job, err);
  return { ...failed, parkedAt: clock.now() };
}
