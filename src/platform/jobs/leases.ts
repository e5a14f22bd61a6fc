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
  /** One is running here already. */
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

/** Steps through the index from group to group, so that a full group's backlog is never read, however long it is. */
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

/** Only reads, so that an idle queue costs no write. While a group is full, it finds one job of each other group. */
export function findDue(queries: Queries, wanted: Wanted, now: Date): Promise<DueJob[]> {
  const jobs = queries.selectFrom('jobs').select(['seq', 'groupKey', 'unfinished']);
  const due =
    wanted.fullGroups.length > 0
      ? jobs.where('seq', 'in', firstOfEachOpenGroup(queries, wanted, now))
      : jobs.where((job) => mayStart(job, wanted, now));
  return due.orderBy('priority').orderBy('runAt').orderBy('seq').limit(wanted.limit).execute();
}

/** Those of the jobs that no other process took first. */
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

/** A locked row waits for the next renewal: waiting for it here could deadlock with a change to several jobs. */
export async function renew(queries: Queries, jobs: Job[], leaseMs = DEFAULT_LEASE_MS): Promise<void> {
  const seqs = jobs.map(({ seq }) => seq);
  const claims = jobs.map(({ seq, attempt }) => expressionBuilder<Tables, 'jobs'>().tuple(seq, attempt));
  const held = queries
    .selectFrom('jobs')
    .select('seq')
    .where('leasedUntil', 'is not', null)
    .where('seq', 'in', seqs)
    // Not an OR for each job, of which SQLite takes only a few hundred.
    .where((row) => row(row.refTuple('seq', 'attempt'), 'in', claims))
    .forNoKeyUpdate()
    .skipLocked();
  await queries
    .updateTable('jobs')
    .set({ leasedUntil: leaseEnd(leaseMs), timedAt: new Date() })
    .where('seq', 'in', held)
    .execute();
}

/** Ends a run: deletes the job, or stores what comes next. One that was queued again meanwhile is only let go. */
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
