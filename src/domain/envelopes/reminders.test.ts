import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { SEEDED } from '../../../test/support/domain.js';
import { after, DAY, MINUTE } from '../time.js';
import { nextReminder, type Pace } from './reminders.js';

function remindersFrom(invited: Date, pace: Pace): DateTime[] {
  const next = nextReminder(invited, pace, invited);
  return next ? [DateTime.fromJSDate(next, { zone: pace.zone }), ...remindersFrom(next, pace)] : [];
}

const zone = 'America/Sao_Paulo';
const at = (local: string): Date => DateTime.fromISO(local, { zone }).toJSDate();

test.each([
  ['03-10T22:15', 3, '03-20T23:59', ['13 09:00', '16 09:00', '19 09:00']],
  ['03-10T08:00', 7, '03-20T23:59', ['17 09:00', '19 09:00']],
  ['03-10T08:00', 30, '03-20T00:30', ['19 09:00']],
  ['03-10T08:00', 1, '03-12T08:59', ['11 09:00']],
  ['03-19T08:00', 3, '03-20T23:59', []],
  ['03-10T08:00', 0, '03-20T23:59', []],
])('invited %s, every %i days, until %s', (invited, everyDays, deadline, expected) => {
  const reminders = remindersFrom(at(`2027-${invited}`), { everyDays, zone, deadline: at(`2027-${deadline}`) });
  expect(reminders.map((time) => time.toFormat('dd HH:mm'))).toEqual(expected);
});

test('one that is late goes at once by day, and next morning by night', () => {
  const pace = { everyDays: 1, zone, deadline: at('2027-03-20T23:59') };
  const late = (now: string) => nextReminder(at('2027-03-10T10:00'), pace, at(`2027-03-${now}`));
  expect(['15T17:59', '15T18:00', '16T03:00', '20T18:00'].map(late)).toEqual([
    at('2027-03-15T17:59'),
    at('2027-03-16T09:00'),
    at('2027-03-16T09:00'),
    null,
  ]);
});

test('in any zone: at nine, never twice in a day, never further apart than asked, and on the eve', () => {
  const zones = fc.constantFrom(zone, 'America/Santiago', 'Europe/Lisbon', 'Australia/Lord_Howe', 'Pacific/Kiritimati');
  const minutes = (days: number) => fc.integer({ min: 1, max: (days * DAY) / MINUTE }).map((count) => count * MINUTE);
  fc.assert(
    fc.property(zones, minutes(365), minutes(25), fc.integer({ min: 1, max: 12 }), (zone, start, span, everyDays) => {
      const invited = after(new Date('2027-01-01'), start);
      const deadline = after(invited, span);
      const dayOf = (time: Date) => Date.parse(DateTime.fromJSDate(time, { zone }).toFormat('yyyy-MM-dd')) / DAY;
      const reminders = remindersFrom(invited, { everyDays, zone, deadline });
      const days = [invited, ...reminders.map((time) => time.toJSDate())].map(dayOf);
      const gaps = days.slice(1).map((day, index) => day - (days[index] ?? 0));
      expect(reminders.filter((time) => time.hour !== 9 || time.toJSDate() >= deadline)).toEqual([]);
      expect(gaps.filter((gap) => gap < 1 || gap > everyDays)).toEqual([]);
      expect(gaps.filter((gap) => gap < everyDays).length).toBeLessThanOrEqual(1);
      if (dayOf(deadline) > dayOf(invited)) expect(days).toContain(dayOf(deadline) - 1);
    }),
    SEEDED,
  );
});
