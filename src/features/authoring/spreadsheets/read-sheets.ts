import { fileTypeFromBuffer } from 'file-type';
import { BULK_LIMITS, type Sheet } from '../../../domain/bulk/sheet.js';
import type { Locale } from '../../../domain/envelopes/envelope.js';
import { unreadable } from './faults.js';

/** By its content, since files are renamed freely. Sheets that are hidden or empty are left out. */
export async function readSheets(bytes: Buffer, locale: Locale): Promise<Sheet[]> {
  const sheets = (await sheetsIn(bytes, locale)).filter(({ rows }) => rows?.length !== 0);
  if (sheets.length === 0) throw unreadable('empty');
  if (sheets.every(({ rows }) => rows === null)) throw unreadable(sheets[0]?.excess ?? 'too_many_rows');
  if (sizeOf(sheets) > BULK_LIMITS.keptCharacters) throw unreadable('too_complex');
  return sheets;
}

function sizeOf(sheets: Sheet[]): number {
  const cells = sheets.flatMap(({ rows }) => rows ?? []).flatMap((row) => row.cells);
  return cells.reduce((sum, { text }) => sum + text.length + '{"text":""},'.length, 0);
}

async function sheetsIn(bytes: Buffer, locale: Locale): Promise<Sheet[]> {
  if (bytes.length === 0) return [];
  // Given more than the signature, the library would unpack a ZIP file before its size has been judged.
  const kind = (await fileTypeFromBuffer(bytes.subarray(0, 8)))?.ext;
  if (kind === 'zip') return (await import('./read-xlsx.js')).readXlsx(bytes, locale);
  if (kind === 'cfb') throw unreadable('old_or_protected');
  if (kind === 'pdf') throw unreadable('other_format');
  return [(await import('./read-csv.js')).readCsv(bytes)];
}
