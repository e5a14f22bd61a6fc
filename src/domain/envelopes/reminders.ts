import { DateTime } from 'luxon';
import { z } from 'zod';
import { LIMITS } from '../limits.js';
import { after, HOUR } from '../time.js';

/** Local hours: from the first, up to but not including the second. */
const DAYTIME = { from: 9, until: 18 };

/** 0 is no reminders at all. */
export const reminderDays = z.int().min(0).max(LIMITS.reminderDays);

export interface Pace {
  everyDays: number;
  deadline: Date;
  zone: string;
}

/**
 * When someone last invited or reminded at `lastAsked` is next reminded: `now` if that is due, or null for never.
 * Days are the calendar's, so nobody is reminded on a day on which they were already asked, and reminders that an
 * outage held up make one.
 */
export function nextReminder(lastAsked: Date, { everyDays, deadline, zone }: Pace, now: Date): Date | null {
  if (everyDays === 0) return null;
  const local = (instant: Date): DateTime => DateTime.fromJSDate(instant, { zone });
  const morningOf = (day: DateTime): DateTime => day.startOf('day').set({ hour: DAYTIME.from });
  const [asked, present] = [local(lastAsked), local(now)];
  const regular = morningOf(asked.plus({ days: everyDays }));
  const eve = morningOf(local(deadline).minus({ days: 1 }));
  const owedFrom = eve > morningOf(asked) && eve < regular ? eve : regular;
  const opening = morningOf(present.hour < DAYTIME.until ? present : present.plus({ days: 1 }));
  const next = Math.max(owedFrom.toMillis(), opening.toMillis(), now.getTime());
  return next < deadline.getTime() ? new Date(next) : null;
}

/** When the hour's pause after a reminder ends, or null if it is over. One from before the clock was put back has none. */
export function pauseAfterReminder(remindedAt: Date, now: Date): Date | null {
  const end = after(remindedAt, HOUR);
  return remindedAt <= now && now < end ? end : null;
}
