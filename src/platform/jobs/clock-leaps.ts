import { MINUTE } from '../../domain/time.js';
import type { Log } from '../log.js';

const LEAST_LEAP = MINUTE;
const DOUBTED_FOR = 10 * MINUTE;

/**
 * Answers whether the system's clock has just leapt ahead, by comparing it with the monotonic clock. What has been
 * expired or erased cannot be brought back, so a leap is believed only once it has lasted.
 */
export function watchClockLeaps(log: Log): () => boolean {
  const offset = (): number => Date.now() - performance.now();
  let believed = offset();
  let leaptAt: number | null = null;
  return () => {
    const leap = offset() - believed;
    if (leap > LEAST_LEAP && leaptAt === null) {
      leaptAt = performance.now();
      log.warn({ seconds: Math.round(leap / 1000) }, 'The clock leapt ahead. Expiry and housekeeping wait 10 minutes');
    }
    if (leap > LEAST_LEAP && performance.now() - (leaptAt ?? 0) < DOUBTED_FOR) return true;
    believed += leap;
    leaptAt = null;
    return false;
  };
}
