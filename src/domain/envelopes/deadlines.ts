import { DateTime } from 'luxon';
import { Refusal } from '../errors.js';

const BARE_DATE = /^\d{4}-\d{2}-\d{2}$/;
const DATE_AND_TIME = /^\d{4}-\d{2}-\d{2}T\d{2}:\d{2}/;
const LAST_INSTANT = Date.parse('9999-01-01T00:00:00Z');

/** An ISO 8601 instant. Without an offset it is read in `zone`; a bare date is that day's start or end. */
export function readInstant(text: string, zone: string, edge: 'start' | 'end', param: string): Date {
  // Databases write a space for the T, and some put another before the offset.
  const iso = text
    .trim()
    .toUpperCase()
    .replace(' ', 'T')
    .replace(/ (?=[+-]|Z)/, '');
  const moment = DateTime.fromISO(iso, { zone });
  const isDate = BARE_DATE.test(iso);
  if (!moment.isValid || !(isDate || DATE_AND_TIME.test(iso))) {
    const message = `${param} must be an ISO 8601 date or time, such as 2027-01-31 or 2027-01-31T18:00:00-03:00.`;
    throw new Refusal('invalid_parameter', message, { param });
  }
  const instant = isDate && edge === 'end' ? moment.endOf('day') : moment;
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
