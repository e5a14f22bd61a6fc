import { convertBinary, type Workbook } from '@borgar/xlsx-convert';
import { BULK_LIMITS, type Cell, isFilled, type Sheet, type SheetRow } from '../../../domain/bulk/sheet.js';
import type { Locale } from '../../../domain/envelopes/envelope.js';
import { Refusal } from '../../../domain/errors.js';
import { textCell } from './cell-text.js';
import { unreadable } from './faults.js';
import { showNumber } from './show-number.js';
import { unpackWorkbook } from './unpack-workbook.js';

type Worksheet = Workbook['sheets'][number];
type Grid = Map<number, Cell[]>;

const TRUTH: Record<Locale, [string, string]> = { 'pt-BR': ['FALSO', 'VERDADEIRO'], en: ['FALSE', 'TRUE'] };

export async function readXlsx(bytes: Buffer, locale: Locale): Promise<Sheet[]> {
  const workbook = await unpackWorkbook(bytes, locale)
    .then((unpacked) => convertBinary(unpacked, 'upload.xlsx', { skipMerged: false, reportUnsupported: false }))
    .catch((error: Error) => {
      if (error instanceof Refusal) throw error;
      throw unreadable(/missing a workbook/.test(error.message) ? 'other_format' : 'damaged');
    });
  const active = workbook.sheets[workbook.views?.[0]?.activeSheet ?? 0];
  return workbook.sheets
    .filter(({ hidden }) => !hidden)
    .map((sheet) => ({
      name: sheet.name,
      rows: rowsOf(sheet, gridOf(workbook, sheet, locale)),
      delimited: false,
      active: sheet === active,
    }));
}

function placeOf(address: string): { row: number; column: number } {
  const [, letters = '', digits] = address.toUpperCase().match(/^([A-Z]+)(\d+)$/) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { row: Number(digits), column };
}

function cellOf(
  workbook: Workbook,
  { v: value, t: type, f: formula, s: style }: Worksheet['cells'][string],
  locale: Locale,
): Cell {
  if (type === 'e') return { text: String(value), flaw: 'formula_error' };
  if (typeof value === 'string') return textCell(value);
  if (typeof value === 'boolean') return { text: TRUTH[locale][value ? 1 : 0] };
  // Programs that cannot calculate leave nothing, or leave a zero and ask Excel to calculate on opening.
  const isPlaceholder = typeof value !== 'number' || (value === 0 && workbook.calculationProperties?.fullCalcOnLoad);
  if (formula !== undefined && isPlaceholder) return { text: '', flaw: 'formula_not_calculated' };
  if (typeof value !== 'number') return { text: '' };
  const pattern = workbook.styles?.[style ?? 0]?.numberFormat ?? 'General';
  return showNumber(value, pattern, workbook.calculationProperties?.epoch ?? 1900, locale);
}

function gridOf(workbook: Workbook, sheet: Worksheet, locale: Locale): Grid {
  const grid: Grid = new Map();
  for (const [address, stored] of Object.entries(sheet.cells)) {
    const cell = cellOf(workbook, stored, locale);
    const { row, column } = placeOf(address);
    if (!isFilled(cell) || column >= BULK_LIMITS.columns) continue;
    const cells = grid.get(row) ?? [];
    cells[column] = cell;
    grid.set(row, cells);
  }
  return grid;
}

function rowsOf(sheet: Worksheet, grid: Grid): SheetRow[] | null {
  if (grid.size > BULK_LIMITS.rows + BULK_LIMITS.headRows) return null;
  for (const merge of sheet.merges ?? []) repeatDown(grid, merge);
  const hidden = (sheet.rows ?? []).filter(({ size }) => size === 0);
  return [...grid]
    .sort(([one], [other]) => one - other)
    .map(([number, cells]) => ({
      number,
      cells: Array.from(cells, (cell) => cell ?? { text: '' }),
      hidden: hidden.some(({ start, end }) => start <= number && number <= end) || undefined,
    }));
}

/** A cell merged over several rows is read by people as belonging to each. What lies under it, they never see. */
function repeatDown(grid: Grid, merge: string): void {
  const [first, last] = merge.split(':').map(placeOf);
  if (!first || !last) return;
  const shown = grid.get(first.row)?.[first.column];
  for (let row = first.row; row <= last.row; row++) {
    const cells = grid.get(row)?.fill({ text: '' }, first.column, last.column + 1);
    if (cells && shown) cells[first.column] = shown;
  }
}
