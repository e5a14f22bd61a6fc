import type { ReturnFault } from './types.js';

/** Ends the judging of a returned file. */
export class Fault extends Error {
  constructor(
    readonly fault: ReturnFault,
    detail: string,
    readonly page: number | null = null,
  ) {
    super(detail);
  }
}

export const altered = (what: string): Fault => new Fault('altered', `It changes ${what}.`);
