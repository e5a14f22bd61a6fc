import type { Selectable } from 'kysely';
import type { JobsTable } from '../database/index.js';

export type Job = Selectable<JobsTable>;

export interface NewJob {
  kind: string;
  /** The row to look at. There is one job for each kind and subject. */
  subjectId: string;
  runAt: Date;
  /** Jobs of one group, such as one receiver, share the kind's `slotsPerGroup`. All of a kind have one, or none. */
  groupKey?: string;
  /** Jobs with one key start in the order queued. One that has had a try no longer holds up the next, but see `strictOrder`. */
  orderKey?: string;
  /** Lower goes first. The default is 0. */
  priority?: number;
}

/** A cap on all the groups whose keys fit a pattern, as SQL's `like` reads it. */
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
  /** For caps that cut across each other, such as a workspace's and a domain's. A job needs room in each of its shares. */
  sharesOf?(groupKey: string): Share[];
  /** A job that asked to run again, rather than threw, still holds up the later ones with its `orderKey`. */
  strictOrder?: boolean;
  /** For housekeeping, which queues itself and has no subject. */
  everyMs?: number;
  /** Resolves to a time to run again, or to nothing when the job is done. If it throws, it is tried again later. */
  run(job: Job): Promise<Date | undefined>;
  /**
   * Called when a job is parked because it kept throwing or killing its process. It then waits until it is queued
   * again, or, if it only threw, until a worker starts.
   */
  onParked?(job: Job, error: Error): Promise<void>;
}
