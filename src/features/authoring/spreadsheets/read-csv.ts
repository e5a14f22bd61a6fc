import { CsvError, type Options, parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { showsOtherEncoding } from '../../../domain/bulk/garbling.js';
import { BULK_LIMITS, type Cell, isFilled, type Sheet, type SheetRow } from '../../../domain/bulk/sheet.js';
import { textCell } from './cell-text.js';
import { unreadable } from './faults.js';

// With more candidates, a short Windows file is sometimes taken for a Macintosh one.
const ENCODINGS = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'];

const DELIMITERS = [';', ',', '\t', '|'];
const CONTACT = /^([^\s@]+@[^\s@]+\w|[^<]*<[^\s@]+@\S+>|\+?\(?(\d\D{0,2}){10,13})$/;
const LENIENT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

export function readCsv(bytes: Buffer): Sheet {
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length });
  if (!encoding) throw unreadable('other_format');
  const whole = iconv.decode(bytes, encoding.replace(/-sig$/i, ''));
  if (/^\s*<(\?xml|!doctype|html|table|meta|style)/i.test(whole)) throw unreadable('other_format');

  // Excel obeys this line and does not show it, so it takes no row number.
  const [announcement = '', announced] = whole.match(/^"?sep=(.)"?[;,]*(?:\r\n?|\n)/i) ?? [];
  const text = withoutBlankTail(whole.slice(announcement.length));
  const rows = rowsOf(text, announced ?? likeliestDelimiter(text));
  if (!/^utf/i.test(encoding)) assertReadable(rows);
  return { name: '', rows, delimited: true };
}

/** The wrong encoding spoils every accent, and some past noticing, so one cell that shows it speaks for the file. */
function assertReadable(rows: SheetRow[]): void {
  const garbled = rows.find(({ cells }) => cells.some(({ text }) => showsOtherEncoding(text)));
  if (garbled) throw unreadable('garbled', garbled.number);
}

/** Excel writes a line of separators for each row that was ever formatted, which can be a million. */
function withoutBlankTail(text: string): string {
  let end = text.length;
  while (end > 0 && ' \t\r\n;,'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end + (end && text.slice(end).search(/[\r\n]|$/)));
}

/** The one that splits the most rows into equally many cells. Commas in amounts and addresses split no header. */
function likeliestDelimiter(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const records = parse(text.slice(0, 200_000), { ...LENIENT, delimiter, skip_records_with_error: true, to: 200 });
    const widths = [...new Set(records.map(({ length }) => length))].map((width) => {
      const alike = records.filter(({ length }) => length === width);
      const hasHeader = alike.some((record) => /^(?!.*(@|\d\d)).*\p{L}/u.test(record.join()));
      return alike.length * Math.log(width) * (hasHeader ? 4 : 1);
    });
    return Math.max(0, ...widths);
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ';';
}

function rowsOf(text: string, delimiter: string): SheetRow[] {
  const rows: SheetRow[] = [];
  let number = 0;
  function keep(record: string[]): null {
    number++;
    if (record.some((value) => swallowsRows(value, delimiter, record.length))) throw unreadable('open_quote', number);
    const cells = record.map(cellOf);
    if (cells.findLastIndex(isFilled) >= BULK_LIMITS.columns) throw unreadable('too_many_columns', number);
    if (cells.some(isFilled)) rows.push({ number, cells: cells.slice(0, BULK_LIMITS.columns) });
    if (rows.length > BULK_LIMITS.rows + BULK_LIMITS.headRows) throw unreadable('too_many_rows');
    return null;
  }
  try {
    parse(text, { ...LENIENT, delimiter, on_record: keep });
  } catch (error) {
    throw error instanceof CsvError ? unreadable('open_quote', number + 1) : error;
  }
  return rows;
}

/** Exports write ="01234" so that Excel keeps the zero. Any other formula has a value only once Excel opens it. */
function cellOf(value: string): Cell {
  const cell = textCell(value.replace(/^="([^"]*)"$/, '$1'));
  return /^=[\w(]/.test(cell.text) ? { ...cell, flaw: 'formula_not_calculated' } : cell;
}

/** A stray quotation mark runs on to the next one, and takes the rows between them into its cell. */
function swallowsRows(value: string, delimiter: string, width: number): boolean {
  if (!/[\r\n]/.test(value)) return false;
  const lines = value.split(/[\r\n]/).map((line) => line.split(delimiter));
  const separators = lines.flat().length - lines.length;
  // A message may have commas and mention an address, but has no address or long number between separators.
  const holdsRow = lines.some((cells) => cells.length > 1 && cells.some((cell) => CONTACT.test(cell.trim())));
  return separators >= Math.max(1, width - 1) && (value.startsWith('"') || holdsRow);
}
