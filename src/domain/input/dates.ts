// The one way to read a date, whichever field it is in.
import { DateTime } from 'luxon';
import { visible } from './visible.js';

// No month is numbered 19 or 20, so eight digits can be read in only one of the two orders.
const DAYS = [
  /^(?<year>\d{4})[/.-](?<month>\d\d?)[/.-](?<day>\d\d?)$/,
  /^(?<day>\d\d?)[/.-](?<month>\d\d?)[/.-](?<year>\d{4})$/,
  /^(?<day>\d\d)(?<month>0[1-9]|1[0-2])(?<year>(?:19|20)\d\d)$/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
];
// Databases write a space for the T, and some put another before the offset.
const DAY_AND_TIME = /^([\d/.-]+)(?:(?:T|,? +)(\d\d?)(:\d\d[\d:.,]*) ?(Z|[+-][\d:]+)?)?$/;
// What Delphi, .NET and MySQL keep in a date that was never set.
const UNSET_DAYS = ['1899-12-30', '0001-01-01', '0000-00-00'];

interface WrittenDate {
  /** As 2027-01-31, and not yet known to exist. */
  day: string;
  time: string | null;
  offset: string | null;
}

function partsOf(text: string): WrittenDate | null {
  const [, date = '', hour, rest, offset = null] = visible(text).trim().toUpperCase().match(DAY_AND_TIME) ?? [];
  const { year, month, day } = DAYS.map((form) => date.match(form)).find(Boolean)?.groups ?? {};
  if (!year || !month || !day) return null;
  const time = hour ? hour.padStart(2, '0') + rest : null;
  return { day: `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`, time, offset };
}

export function isUnsetDate(text: string): boolean {
  return UNSET_DAYS.includes(partsOf(text)?.day ?? '');
}

/** Year first or day first, with or without a time. One that has no offset is read in `zone`. */
export function readDate(text: string, zone: string): (WrittenDate & { moment: DateTime }) | null {
  const written = partsOf(text);
  if (!written) return null;
  const { day, time, offset } = written;
  const moment = DateTime.fromISO(time ? `${day}T${time}${offset ?? ''}` : day, { zone, setZone: true });
  return moment.isValid ? { ...written, moment } : null;
}
