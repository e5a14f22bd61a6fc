import { DateTime } from 'luxon';
import type { Locale } from '../../../domain/envelopes/envelope.js';

interface Place {
  locale: Locale;
  timezone: string;
}

// In English, a date in digits is unambiguous only with the year first.
const DAY: Record<Locale, string> = { 'pt-BR': 'dd/MM/yyyy', en: 'yyyy-MM-dd' };

function format(time: Date, { timezone }: Place, pattern: string): string {
  return DateTime.fromJSDate(time, { zone: timezone }).toFormat(pattern, { locale: 'en-US' });
}

export const fieldDate = (time: Date, place: Place): string => format(time, place, DAY[place.locale]);

export function timeWithOffset(iso: string, place: Place): string {
  return format(new Date(iso), place, `${DAY[place.locale]} HH:mm:ss 'UTC'ZZ`);
}
