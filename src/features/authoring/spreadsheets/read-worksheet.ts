import { BULK_LIMITS, type Cell, isFilled, type Sheet } from '../../../domain/bulk/sheet.js';
import { unreadable } from './faults.js';
import { type Attributes, isTrue, type OfficePackage } from './office-package.js';
import { type Book, type StoredCell, shownCell } from './stored-cells.js';

type Grid = Map<number, { cells: Cell[]; hidden: true | undefined }>;

const CELL = 'sheetData/row/c';

function placeOf(address: string): { row: number; column: number } {
  const [, letters, digits] = address.toUpperCase().match(/^\$?([A-Z]+)\$?(\d+)$/) ?? [];
  if (!letters) throw unreadable('damaged');
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { row: Number(digits), column };
}

/** A row or a cell that gives no address follows the one before it. */
export async function readWorksheet(
  file: OfficePackage,
  part: string,
  book: Book,
): Promise<Pick<Sheet, 'rows' | 'excess'>> {
  const grid: Grid = new Map();
  const merges: string[] = [];
  let place = { row: 0, column: -1 };
  let hidden: true | undefined;
  let stored: StoredCell = { type: 'n', style: 0 };
  let excess: Sheet['excess'];

  function openRow({ r, hidden: isHidden, ht }: Attributes): void {
    place = { row: Number(r ?? place.row + 1), column: -1 };
    if (!Number.isInteger(place.row)) throw unreadable('damaged');
    hidden = isTrue(isHidden) || ht === '0' || undefined;
  }
  function openCell({ r, t = 'n', s }: Attributes): void {
    place = r ? placeOf(r) : { row: place.row, column: place.column + 1 };
    stored = { type: t, style: Number(s ?? 0) };
  }
  function addValue(text: string): void {
    stored.value = (stored.value ?? '') + text;
  }
  function noteFormula(): void {
    stored.hasFormula = true;
  }
  function closeCell(): void {
    const cell = excess ? undefined : shownCell(stored, book);
    if (!isFilled(cell)) return;
    const row = grid.get(place.row) ?? { cells: [], hidden };
    row.cells[place.column] = cell;
    grid.set(place.row, row);
    if (place.column >= BULK_LIMITS.columns) excess = 'too_many_columns';
    if (grid.size > BULK_LIMITS.rows + BULK_LIMITS.headRows) excess = 'too_many_rows';
  }
  await file.visit(part, {
    open: {
      'sheetData/row': openRow,
      [CELL]: openCell,
      [`${CELL}/f`]: noteFormula,
      // Some programs store a text both ways.
      [`${CELL}/is`]: () => Object.assign(stored, { type: 'inlineStr', value: '' }),
      'mergeCells/mergeCell': ({ ref }) => ref && merges.push(ref),
    },
    close: { [`${CELL}/v`]: addValue, [`${CELL}/is/t`]: addValue, [`${CELL}/is/r/t`]: addValue, [CELL]: closeCell },
    isDone: () => excess !== undefined,
  });
  if (excess) return { rows: null, excess };
  for (const merge of merges) repeatDown(grid, merge);
  const rows = [...grid]
    .sort(([one], [other]) => one - other)
    .map(([number, row]) => ({ number, ...row, cells: Array.from(row.cells, (cell) => cell ?? { text: '' }) }));
  return { rows };
}

/** A cell merged over several rows is read by people as belonging to each. What lies under it, they never see. */
function repeatDown(grid: Grid, merge: string): void {
  const [first, last] = merge.split(':').map(placeOf);
  if (!first || !last) return;
  const shown = grid.get(first.row)?.cells[first.column];
  const height = last.row - first.row + 1;
  // A whole column may be merged.
  const rows = height > grid.size ? grid.keys() : Array.from({ length: height }, (_, down) => first.row + down);
  for (const row of rows) {
    if (row < first.row || row > last.row) continue;
    const cells = grid.get(row)?.cells.fill({ text: '' }, first.column, last.column + 1);
    if (cells && shown) cells[first.column] = shown;
  }
}
