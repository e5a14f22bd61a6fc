// Finds the table in a sheet: its header, under whatever titles there are, and its rows.
import { fold } from '../input/input.js';
import { onOneLine } from './cell-values.js';
import { type Column, guessMatching } from './guess-matching.js';
import { BULK_LIMITS, isFilled, type SheetRow } from './sheet.js';
import type { Target } from './targets.js';

export interface Table {
  header: SheetRow | undefined;
  columns: Column[];
  rows: SheetRow[];
}

const NO_HEADER = 0;
const SAMPLES = 3;
const PERSONAL = /\S@\S|\d{3}\.?\d{3}\.?\d{3}/;

const TOTAL = /^((sub)?-?total|totais|soma)( geral)?:?( [\d.,]+)?$/;

const holdsData = ({ cells }: SheetRow): boolean => cells.some(({ text }) => PERSONAL.test(text));
const filledIn = ({ cells }: SheetRow): number => cells.filter(isFilled).length;
const textOf = ({ cells }: SheetRow): string => fold(cells.map(({ text }) => text).join(' '));

/** The number of the row whose words suit the template best, and failing that of the fullest one above the data. */
export function guessHeaderRow(rows: SheetRow[], targets: Target[]): number {
  const head = rows.slice(0, BULK_LIMITS.headRows);
  const widest = Math.max(...head.map(filledIn));
  const firstData = head.findIndex((row) => holdsData(row) && filledIn(row) > widest / 2 && filledIn(row) > 2);
  const scored = (firstData < 0 ? head : head.slice(0, firstData))
    .filter((row) => !holdsData(row) && filledIn(row) >= Math.min(2, widest))
    .map((row) => {
      const columns = headingsOf(rows, row).map((heading) => ({ heading, samples: [] }));
      return { row, matches: Object.keys(guessMatching(targets, columns)).length };
    })
    .sort((one, other) => other.matches - one.matches || filledIn(other.row) - filledIn(one.row));
  const [best] = scored;
  // With nothing to go by, a row below one that holds data is data too, and must not vanish as a header.
  const belowData = best?.matches === 0 && head.some((row) => row.number < best.row.number && holdsData(row));
  return best && !belowData ? best.row.number : NO_HEADER;
}

/** Where headings repeat, the row above tells them apart, as "Fiador" merged over a second "Nome" and "E-mail". */
function headingsOf(rows: SheetRow[], header: SheetRow): string[] {
  const own = header.cells.map(({ text }) => onOneLine(text));
  const named = own.filter(Boolean).map(fold);
  const above = rows.find(({ number }) => number === header.number - 1);
  if (!above || filledIn(above) < 2 || new Set(named).size === named.length) return own;
  let group = '';
  return Array.from({ length: Math.max(own.length, above.cells.length) }, (_, index) => {
    group = onOneLine(above.cells[index]?.text || (own[index] ? group : ''));
    return [...new Set([group, own[index]])].filter(Boolean).join(' ');
  });
}

/** "Total" and then only figures. A row with a name or an address in it is never taken for one. */
function isTotals({ cells }: SheetRow): boolean {
  const [label, ...sums] = cells.filter(isFilled);
  return TOTAL.test(fold(label?.text ?? '')) && sums.every(({ text }) => !/\p{L}/u.test(text.replace('R$', '')));
}

export function tableOf(all: SheetRow[], headerRow: number): Table {
  const header = all.find(({ number }) => number === headerRow);
  const headings = header ? headingsOf(all, header) : [];
  // A report repeats its header on each page.
  const headerText = header && textOf(header);
  const isHeaderAgain = (row: SheetRow): boolean => !holdsData(row) && textOf(row) === headerText;
  const rows = all.filter((row) => row.number > headerRow && !isHeaderAgain(row) && !isTotals(row));
  const width = Math.max(0, ...[header ?? [], rows].flat().map(({ cells }) => cells.findLastIndex(isFilled) + 1));
  const columns = Array.from({ length: width }, (_, index) => ({
    heading: headings[index] ?? '',
    samples: rows.flatMap(({ cells }) => cells[index]?.text || []).slice(0, SAMPLES),
  }));
  return { header, columns, rows };
}

/** A heading as it may be kept unencrypted, in case the row that was chosen as the header holds a person. */
export function harmlessHeading(heading: string): string {
  return PERSONAL.test(heading) ? '' : heading.slice(0, 200).replace(/[\p{Cc}\p{Cs}]/gu, '');
}
