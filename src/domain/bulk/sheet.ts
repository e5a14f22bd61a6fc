// A spreadsheet as its owner sees it, whatever format it came in.
const MIB = 1024 * 1024;

export const BULK_LIMITS = {
  rows: 5000,
  columns: 256,
  /** How many filled rows may stand above the data: titles, the header, an export's details. */
  headRows: 50,
  spreadsheetBytes: 20 * MIB,
  unpackedBytes: 100 * MIB,
  /** Of the text that is kept of a spreadsheet. An XLSX file can repeat one long text in a million cells. */
  keptCharacters: 24 * MIB,
  archiveBytes: 2048 * MIB,
  archiveEntries: 20_000,
} as const;

export interface Cell {
  /** As the spreadsheet shows it. */
  text: string;
  /** The day behind a date cell, as `1979-11-02`. */
  day?: string;
  /** The file itself says that the cell holds no usable value. */
  flaw?: 'formula_error' | 'formula_not_calculated' | 'digits_lost';
}

export interface SheetRow {
  /** The number in the spreadsheet's margin. */
  number: number;
  cells: Cell[];
  hidden?: boolean;
}

export interface Sheet {
  name: string;
  /** Only those with something in them. Null if the sheet is past a limit. */
  rows: SheetRow[] | null;
  /** Which limit that is. */
  excess?: 'too_many_rows' | 'too_many_columns';
  /** In a CSV, a stray separator moves the rest of its row to the right. */
  delimited: boolean;
  /** The one that was showing when the file was saved. */
  active?: boolean;
}

export const isFilled = (cell: Cell | undefined): cell is Cell => Boolean(cell?.text || cell?.flaw);

/** `A` for 0, and `AA` for 26. */
export function columnLetter(index: number): string {
  return (index < 26 ? '' : columnLetter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}
