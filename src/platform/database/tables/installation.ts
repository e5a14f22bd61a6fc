import type { Generated } from 'kysely';

export interface JobsTable {
  seq: Generated<number>;
  kind: string;
  subjectId: string;
  groupKey: string | null;
  orderKey: string | null;
  priority: number;
  runAt: Date;
  /** Goes up when the job is queued again, so that a run already under way doesn't delete it. */
  version: number;
  /** Goes up with each claim, so that a worker whose lease ran out can no longer change the job. */
  attempt: number;
  /** Runs that ended without finishing the job, since it was last queued. */
  tries: number;
  /** Runs in a row that threw. */
  failures: number;
  /** Runs in a row that began and never ended: the one in hand, and those whose process died. */
  unfinished: Generated<number>;
  /** The system's time when `runAt` or `leasedUntil` was set, which shows a clock that was put back since. */
  timedAt: Date | null;
  leasedUntil: Date | null;
  parkedAt: Date | null;
  lastError: string | null;
}

export interface InstallationTables {
  installation: { name: string; value: string };
  jobs: JobsTable;
}
