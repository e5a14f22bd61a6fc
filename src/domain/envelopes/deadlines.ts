import { DateTime } from 'luxon';
import { Refusal } from '../errors.js';
import { readDate } from '../input/dates.js';

const LAST_INSTANT = Date.parse('9999-01-01T00:00:00Z');

/** A time without an offset is read in `zone`; a bare date is that day's start or end. */
export function readInstant(text: string, zone: string, edge: 'start' | 'end', param: string): Date {
  const date = readDate(text, zone);
  if (!date) {
    const message = `${param} must be an ISO 8601 date or time, such as 2027-01-31 or 2027-01-31T18:00:00-03:00, or have the day first, as 31/01/2027.`;
    throw new Refusal('invalid_parameter', message, { param });
  }
  const instant = !date.time && edge === 'end' ? date.moment.endOf('day') : date.moment;
  // Systems write the year 1 for "ever" and 9999 for "never", and an offset can carry those past four digits.
  return new Date(Math.min(Math.max(instant.toMillis(), 0), LAST_INSTANT));
}

export function readDeadline(text: string, zone: string, now: Date): Date {
  return assertInFuture(readInstant(text, zone, 'end', 'expires_at'), now);
}

export function assertInFuture(deadline: Date, now: Date): Date {
  if (deadline > now) return deadline;
  const message = `expires_at (${deadline.toISOString()}) is in the past.`;
  throw new Refusal('expires_at_in_past', message, { param: 'expires_at' });
}

export function defaultDeadline(sentAt: Date, days: number, zone: string): Date {
  return DateTime.fromJSDate(sentAt, { zone }).plus({ days }).endOf('day').toJSDate();
}

/** The calendar month that a quota counts in, as `2027-01`. */
export function monthOf(instant: Date, zone: string): string {
  return DateTime.fromJSDate(instant, { zone }).toFormat('yyyy-MM');
}
