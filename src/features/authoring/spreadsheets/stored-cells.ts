// What a cell of an XLSX file shows, given how it is stored.
import { DateTime } from 'luxon';
import { dateToSerial } from 'numfmt';
import type { Cell } from '../../../domain/bulk/sheet.js';
import type { Locale } from '../../../domain/envelopes/envelope.js';
import { textCell } from './cell-text.js';
import { unreadable } from './faults.js';
import { showNumber } from './show-number.js';

/** What the sheets of a workbook have in common. */
export interface Book {
  locale: Locale;
  epoch: 1900 | 1904;
  calculatesOnOpening: boolean;
  strings: Cell[];
  formats: string[];
}

export interface StoredCell {
  type: string;
  style: number;
  value?: string;
  hasFormula?: boolean;
}

const TRUTH: Record<Locale, [string, string]> = { 'pt-BR': ['FALSO', 'VERDADEIRO'], en: ['FALSE', 'TRUE'] };

/** A character that XML cannot hold is stored as `_x000D_`. */
export function storedText(text: string): Cell {
  return textCell(text.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))));
}

export function shownCell({ type, style, value, hasFormula }: StoredCell, book: Book): Cell {
  const { locale, epoch, strings, formats } = book;
  if ((type === 'str' || type === 'inlineStr') && value !== undefined) return storedText(value);
  const stored = value?.trim();
  // Programs that cannot calculate leave nothing, or leave a zero and ask Excel to calculate on opening.
  const isPlaceholder = !stored || (type === 'n' && Number(stored) === 0 && book.calculatesOnOpening);
  if (hasFormula && isPlaceholder) return { text: '', flaw: 'formula_not_calculated' };
  if (!stored) return { text: '' };
  const pattern = formats[style] ?? 'General';
  if (type === 'n') return showNumber(Number(stored), pattern, epoch, locale);
  if (type === 'd') return showNumber(serialOf(stored), pattern, 1900, locale);
  if (type === 'e') return { text: stored, flaw: 'formula_error' };
  if (type === 'b') return { text: TRUTH[locale][stored === '0' || stored === 'false' ? 0 : 1] };
  const shared = type === 's' && strings[Number(stored)];
  if (!shared) throw unreadable('damaged');
  return shared;
}

function serialOf(iso: string): number {
  const { year, month, day, hour, minute, second } = DateTime.fromISO(iso, { zone: 'utc', setZone: true });
  const serial = dateToSerial([year, month, day, hour, minute, second]) ?? Number.NaN;
  // A time with no day is read as today's.
  return iso.includes('-') ? serial : serial % 1;
}
