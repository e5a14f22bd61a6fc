import { after, SECOND } from '../../domain/time.js';
import type { Queries } from '../database/index.js';
import { leaseEnd } from './leases.js';

// Replicas' clocks never agree exactly.
const TOLERANCE = 10 * SECOND;

/**
 * A job that was timed in the future was timed by a clock that has since been put back. It becomes due, since its
 * handler finds out what is really owed, and a lease on it gets its usual length. Answers how many there were.
 */
export async function rewindJobs(queries: Queries, now: Date, leaseMs: number): Promise<number> {
  const ahead = queries.selectFrom('jobs').select('seq').where('timedAt', '>', after(new Date(), TOLERANCE));
  // Reading first spares an idle queue a write.
  if (!(await ahead.limit(1).executeTakeFirst())) return 0;
  const latest = leaseEnd(leaseMs);
  const { numUpdatedRows } = await queries
    .updateTable('jobs')
    .set((job) => ({
      timedAt: new Date(),
      runAt: now,
      leasedUntil: job.case().when('leasedUntil', '>', latest).then(latest).else(job.ref('leasedUntil')).end(),
    }))
    .where('seq', 'in', ahead.forNoKeyUpdate().skipLocked())
    .executeTakeFirstOrThrow();
  return Number(numUpdatedRows);
}
