import type { Job } from './job.js';

/** A job whose process died during this many runs in a row is parked, and stays parked after a restart. */
export const MOST_CRASHES = 6;

/**
 * When one job kills the process, the others that were running die too, and all are retried together. So after this
 * many crashes a job is a suspect, and a process runs one suspect at a time. Then only the job at fault goes on
 * crashing.
 */
export const CRASHES_OF_A_SUSPECT = 2;

/** Claiming a job adds one to `unfinished`, so the current run is taken off the count. */
export function crashesOf({ unfinished }: Job): number {
  return unfinished - 1;
}
