import { type Expression, type ExpressionBuilder, expressionBuilder, type SqlBool, sql, type Updateable } from 'kysely';
import type { JobsTable, Queries, Tables } from '../database/index.js';
import { CRASHES_OF_A_SUSPECT } from './crashes.js';
import type { Job } from './job.js';

export const DEFAULT_LEASE_MS = 30_000;

// A lease measures whether a process lives, so it follows the real time rather than the clock that was passed in.
export const leaseEnd = (leaseMs: number): Date => new Date(Date.now() + leaseMs);

export function inGroups(pattern: string): Expression<SqlBool> {
  return sql`(coalesce(jobs.group_key, '') like ${pattern})`;
}

function isDue(job: ExpressionBuilder<Tables, 'jobs'>, now: Date): Expression<SqlBool> {
  return job.and([
    job('jobs.parkedAt', 'is', null),
    job('jobs.runAt', '<=', now),
    job.or([job('jobs.leasedUntil', 'is', null), job('jobs.leasedUntil', '<', new Date())]),
  ]);
}

export async function kindsWithDueJobs(queries: Queries, kinds: string[], now: Date): Promise<string[]> {
  const [found] = await queries
    .selectNoFrom(({ selectFrom }) =>
      kinds.map((kind, index) =>
        selectFrom('jobs')
          .select('kind')
          .where('kind', '=', kind)
          .where((job) => isDue(job, now))
          .limit(1)
          .as(`k${index}`),
      ),
    )
    .execute();
  return Object.values(found ?? {}).filter((kind) => kind !== null);
}

export interface Wanted {
  kind: string;
  limit: number;
  fullGroups: string[];
  fullShares: string[];
  strictOrder?: boolean;
  /** This process is running a job that is suspected of crashing it, and must not start a second. */
  noSuspects: boolean;
}

function mayStart(job: ExpressionBuilder<Tables, 'jobs'>, wanted: Wanted, now: Date): Expression<SqlBool> {
  const ahead = job
    .selectFrom('jobs as earlier')
    .select('earlier.seq')
    .whereRef('earlier.orderKey', '=', 'jobs.orderKey')
    .whereRef('earlier.seq', '<', 'jobs.seq')
    .where(wanted.strictOrder ? 'earlier.failures' : 'earlier.tries', '=', 0);
  const trusted = wanted.noSuspects ? [job('jobs.unfinished', '<', CRASHES_OF_A_SUSPECT)] : [];
  const hasRoom = wanted.fullShares.map((pattern) => job.not(inGroups(pattern)));
  return job.and([
    job('jobs.kind', '=', wanted.kind),
    isDue(job, now),
    ...trusted,
    ...hasRoom,
    job.not(job.exists(ahead)),
  ]);
}

/**
 * Finds the next job of each group that has a free slot. The query jumps through the index from one group to the next,
 * so it is no slower when a group with no free slot has many jobs waiting.
 */
function firstOfEachOpenGroup(queries: Queries, wanted: Wanted, now: Date): Expression<number> {
  const first = queries
    .selectFrom('jobs')
    .select('seq')
    .where('groupKey', '=', sql<string>`queued.name`)
    .where((job) => mayStart(job, wanted, now))
    .orderBy('runAt')
    .orderBy('seq')
    .limit(1);
  const groupAfter = (name: Expression<string>): Expression<string> =>
    sql`(select min(group_key) from jobs where kind = ${wanted.kind} and group_key > ${name})`;
  return sql`(
    with recursive queued (name) as (
      select ${groupAfter(sql`''`)} union all select ${groupAfter(sql`queued.name`)} from queued where name is not null
    )
    select ${first} from queued where name not in (${sql.join(wanted.fullGroups)}))`;
}

export type DueJob = Pick<Job, 'seq' | 'groupKey' | 'unfinished'>;

/**
 * Finds jobs that may start, without claiming them, so that an idle queue writes nothing. If any group has no free
 * slot, it finds at most one job of each of the other groups.
 */
export function findDue(queries: Queries, wanted: Wanted, now: Date): Promise<DueJob[]> {
  const jobs = queries.selectFrom('jobs').select(['seq', 'groupKey', 'unfinished']);
  const due =
    wanted.fullGroups.length > 0
      ? jobs.where('seq', 'in', firstOfEachOpenGroup(queries, wanted, now))
      : jobs.where((job) => mayStart(job, wanted, now));
  return due.orderBy('priority').orderBy('runAt').orderBy('seq').limit(wanted.limit).execute();
}

/** Leases the jobs and returns them, leaving out any that another process took first. */
export function claim(queries: Queries, seqs: number[], now: Date, leaseMs = DEFAULT_LEASE_MS): Promise<Job[]> {
  const stillDue = queries
    .selectFrom('jobs')
    .select('seq')
    .where('seq', 'in', seqs)
    .where((job) => isDue(job, now))
    .forNoKeyUpdate()
    .skipLocked();
  return queries
    .updateTable('jobs')
    .set((job) => ({
      attempt: job('attempt', '+', 1),
      unfinished: job('unfinished', '+', 1),
      leasedUntil: leaseEnd(leaseMs),
      timedAt: new Date(),
    }))
    .where('seq', 'in', stillDue)
    .returningAll()
    .execute();
}

/**
 * Extends the leases of running jobs. A locked row is skipped until the next renewal, since waiting for it could
 * deadlock with a transaction that changes several jobs.
 */
export async function renew(queries: Queries, jobs: Job[], leaseMs = DEFAULT_LEASE_MS): Promise<void> {
  const seqs = jobs.map(({ seq }) => seq);
  const claims = jobs.map(({ seq, attempt }) => expressionBuilder<Tables, 'jobs'>().tuple(seq, attempt));
  const held = queries
    .selectFrom('jobs')
    .select('seq')
    .where('leasedUntil', 'is not', null)
    .where('seq', 'in', seqs)
    // Tuples, because SQLite refuses a condition with more than a few hundred ORs.
    .where((row) => row(row.refTuple('seq', 'attempt'), 'in', claims))
    .forNoKeyUpdate()
    .skipLocked();
  await queries
    .updateTable('jobs')
    .set({ leasedUntil: leaseEnd(leaseMs), timedAt: new Date() })
    .where('seq', 'in', held)
    .execute();
}

/**
 * Ends a run by deleting the job, or by storing `next` in its row. If the job was queued again while it ran, only its
 * lease is cleared, so that it runs once more.
 */
export async function release(queries: Queries, job: Job, next: Updateable<JobsTable> | null): Promise<void> {
  const { seq, attempt, version } = job;
  const ending = next
    ? queries.updateTable('jobs').set({ unfinished: 0, ...next, leasedUntil: null, timedAt: new Date() })
    : null;
  const ended = ending
    ? await ending
        .where((row) => row.and({ seq, attempt, version }))
        .returning('seq')
        .execute()
    : await queries
        .deleteFrom('jobs')
        .where((row) => row.and({ seq, attempt, version }))
        .returning('seq')
        .execute();
  if (ended.length > 0) return;
  await queries
    .updateTable('jobs')
    .set({ unfinished: 0, leasedUntil: null })
    .where((row) => row.and({ seq, attempt }))
    .execute();
}
