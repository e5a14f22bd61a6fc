import { sql } from 'kysely';
import type { Queries } from '../database/index.js';
import { MOST_CRASHES } from './crashes.js';
import { inGroups } from './leases.js';

export interface Backlog {
  kind: string;
  /** Running, or waiting only for a worker. */
  due: number;
  /** Waiting for a time to come, such as a retry's. */
  later: number;
  parked: number;
  /** The parked jobs that kept killing their process. */
  crashed: number;
  dueSince: Date | null;
  parkedError: string | null;
}

export async function readBacklog(queries: Queries, now: Date): Promise<Backlog[]> {
  const due = sql`parked_at is null and run_at <= ${now}`;
  const rows = await queries
    .selectFrom('jobs')
    .select([
      'kind',
      sql<number>`count(*) filter (where ${due})`.as('due'),
      sql<number>`count(*) filter (where parked_at is null and run_at > ${now})`.as('later'),
      sql<number>`count(parked_at)`.as('parked'),
      sql<number>`count(parked_at) filter (where unfinished >= ${MOST_CRASHES})`.as('crashed'),
      sql<Date | number | null>`min(run_at) filter (where ${due})`.as('dueSince'),
      sql<string | null>`max(last_error) filter (where parked_at is not null)`.as('parkedError'),
    ])
    .groupBy('kind')
    .execute();
  return rows.map((row) => ({ ...row, dueSince: row.dueSince === null ? null : new Date(row.dueSince) }));
}

/** How many jobs of these kinds and groups are running or waiting only for a worker. It stops counting at `most`. */
export async function countDue(
  queries: Queries,
  kinds: string[],
  pattern: string,
  now: Date,
  most: number,
): Promise<number> {
  const due = await queries
    .selectFrom('jobs')
    .select('seq')
    .where('kind', 'in', kinds)
    .where(inGroups(pattern))
    .where('parkedAt', 'is', null)
    .where('runAt', '<=', now)
    .limit(most)
    .execute();
  return due.length;
}
