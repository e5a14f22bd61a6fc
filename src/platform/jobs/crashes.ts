import type { Job } from './job.js';

/** A job whose process died during this many runs in a row is parked, and no restart lets it go. */
export const MOST_CRASHES = 6;

/**
 * The jobs that ran beside the guilty one died with it, and their leases end together. So after this many crashes a
 * job is a suspect, and a process runs one suspect at a time: only the guilty one goes on dying.
 */
export const CRASHES_OF_A_SUSPECT = 2;

/** For a job that was claimed, whose count includes the run in hand. */
export function crashesOf({ unfinished }: Job): number {
  return unfinished - 1;
}
