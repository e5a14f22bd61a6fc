import type { Selectable } from 'kysely';
import type { JobsTable } from '../database/index.js';

export type Job = Selectable<JobsTable>;

export interface NewJob {
  kind: string;
  /** The row to look at. There is one job for each kind and subject. */
  subjectId: string;
  runAt: Date;
  /**
   * Jobs of one group, such as one webhook receiver, share the kind's `slotsPerGroup`. Either every job of a kind has a
   * group, or none has.
   */
  groupKey?: string;
  /**
   * Jobs with the same key start in the order in which they were queued. The next may start once the one before it has
   * been tried, even if that one will run again. `strictOrder` makes it wait longer.
   */
  orderKey?: string;
  /** Lower goes first. The default is 0. */
  priority?: number;
}

/** A limit on running jobs, counted over all the groups whose keys match an SQL `like` pattern. */
export interface Share {
  pattern: string;
  slots: number;
}

/** A handler may run twice, or after a kill, so it reads its subject's row to learn what is still owed. */
export interface JobKind {
  kind: string;
  /** How many run at once in one process. */
  slots: number;
  slotsPerGroup?(groupKey: string): number;
  /**
   * For a job that is under several limits at once, as a mail is under its workspace's and its recipient domain's.
   * It starts only when each of them has a free slot.
   */
  sharesOf?(groupKey: string): Share[];
  /** Later jobs with the same `orderKey` wait until this one is done or throws, however often it asks to run again. */
  strictOrder?: boolean;
  /** Makes the job repeat at this interval. The runner queues it on starting, with no subject. */
  everyMs?: number;
  /** Resolves to a time to run again, or to nothing when the job is done. If it throws, it is tried again later. */
  run(job: Job): Promise<Date | undefined>;
  /**
   * Called when a job is parked because it kept throwing or killing its process. It then waits until it is queued
   * again, or, if it only threw, until a worker starts.
   */
  onParked?(job: Job, error: Error): Promise<void>;
}
