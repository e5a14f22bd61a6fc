import { DateTime } from 'luxon';
import { dateFromSerial, format, getFormatDateInfo, isDateFormat } from 'numfmt';
import type { Cell } from '../../../domain/bulk/sheet.js';
import type { Locale } from '../../../domain/envelopes/envelope.js';
import { textCell } from './cell-text.js';

// A spreadsheet keeps fifteen digits, and writes zeros for the rest.
const DIGITS_KEPT = 15;
// The file's way to say "the reader's own short date", which Excel in Brazil shows day first.
const MONTH_FIRST = /^(\[\$-\w+\])?mm?["\\]?[/.-]"?dd?["\\]?[/.-]"?yy(yy)?/i;
const SHORT_DATE: Record<Locale, string> = { 'pt-BR': 'dd/mm/yyyy', en: 'yyyy-mm-dd' };
const ALL_DIGITS = { useGrouping: false, maximumSignificantDigits: DIGITS_KEPT };
const GENERAL: Record<Locale, Intl.NumberFormat> = {
  'pt-BR': new Intl.NumberFormat('pt-BR', ALL_DIGITS),
  en: new Intl.NumberFormat('en', ALL_DIGITS),
};
const DAYS_FROM_1900_TO_1904 = 1462;

/** A number as its format shows it in the workspace's language: R$ 1.500,50, 12,5% or 02/11/1979. */
export function showNumber(value: number, pattern: string, epoch: 1900 | 1904, locale: Locale): Cell {
  if (!Number.isFinite(value)) return { text: '', flaw: 'formula_error' };
  if (Math.abs(value) >= 10 ** DIGITS_KEPT) return { text: String(value), flaw: 'digits_lost' };
  if (/^(general|@)$/i.test(pattern)) return { text: GENERAL[locale].format(value) };
  const date = isDateFormat(pattern) ? getFormatDateInfo(pattern) : null;
  const serial = epoch === 1904 && (date?.day || date?.month || date?.year) ? value + DAYS_FROM_1900_TO_1904 : value;
  const shown = textCell(format(pattern.replace(MONTH_FIRST, SHORT_DATE[locale]), serial, { locale, throws: false }));
  if (!date?.day) return shown;
  const [year, month, day] = dateFromSerial(serial);
  return { ...shown, day: DateTime.fromObject({ year, month, day }, { zone: 'utc' }).toISODate() ?? undefined };
}
