import { Refusal } from '../errors.js';
import { after, DAY, MINUTE, SECOND, secondsUntil } from '../time.js';
import type { CodeDestination } from './signature.js';

export const CODE_LIFETIME = 10 * MINUTE;
export const CODE_TRIES = 5;
const PAUSE = 30 * SECOND;
const CODES_PER_DAY = 10;

/** A signer's latest code. The hash is null once it was used or ended. */
export interface OneTimeCode {
  signerId: string;
  hash: string | null;
  sentAt: Date;
  wrongTries: number;
  destination: CodeDestination;
  /** When each code of the last day was sent, in milliseconds, oldest first. */
  recentSendings: number[];
}

/** By more than replicas' clocks differ, so the clock was put back since. */
function isDatedAhead({ sentAt }: OneTimeCode, now: Date): boolean {
  return sentAt > after(now, PAUSE);
}

/** The day's sendings with one more now, or a refusal that says how long to wait. */
export function sendingsWithAnother(previous: OneTimeCode | undefined, now: Date): number[] {
  if (!previous) return [now.getTime()];
  const nextAllowed = after(previous.sentAt, PAUSE);
  if (now < nextAllowed && !isDatedAhead(previous, now)) {
    const meta = { retry_after_seconds: secondsUntil(nextAllowed, now) };
    throw new Refusal('code_too_soon', 'A code was sent less than 30 seconds ago.', { meta });
  }
  const recent = previous.recentSendings.filter((sentAt) => sentAt > now.getTime() - DAY);
  if (recent.length >= CODES_PER_DAY) {
    const meta = { retry_after_seconds: secondsUntil(new Date(Math.min(...recent) + DAY), now) };
    throw new Refusal('too_many_attempts', `A signer gets at most ${CODES_PER_DAY} codes a day.`, { meta });
  }
  return [...recent, now.getTime()];
}

export type CodeStanding = 'none' | 'exhausted' | 'expired' | 'alive';

export function standingOf(code: OneTimeCode | undefined, now: Date): CodeStanding {
  if (!code?.hash) return 'none';
  if (code.wrongTries >= CODE_TRIES) return 'exhausted';
  return now > after(code.sentAt, CODE_LIFETIME) || isDatedAhead(code, now) ? 'expired' : 'alive';
}
