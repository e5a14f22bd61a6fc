import { BULK_LIMITS } from '../../../domain/bulk/sheet.js';
import { Refusal } from '../../../domain/errors.js';

const CAUSES = {
  empty: 'has no rows',
  other_format: 'is not a CSV or XLSX file. Save it as one of those',
  old_or_protected: 'is an old .xls file or has a password. Save it as XLSX, with no password',
  damaged: 'is damaged. Open it in a spreadsheet program and save it again',
  garbled: 'has garbled accents, as a Macintosh or MS-DOS CSV does. Save the original as XLSX or "CSV UTF-8"',
  open_quote: 'has a quotation mark that is never closed',
  too_many_rows: `has more than ${BULK_LIMITS.rows} rows`,
  too_many_columns: `has more than ${BULK_LIMITS.columns} columns`,
  too_complex: 'needs too much time or memory to read. Copy its rows to a new file',
};

export type Unreadable = keyof typeof CAUSES;

export function unreadable(cause: Unreadable, row?: number): Refusal {
  const message = `The spreadsheet ${CAUSES[cause]}${row ? ` (row ${row})` : ''}.`;
  return new Refusal('spreadsheet_unreadable', message, { param: 'file', meta: { cause, row } });
}
