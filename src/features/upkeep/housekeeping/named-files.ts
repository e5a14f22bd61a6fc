import { type Conversion, INPUT_FORMATS } from '../../../domain/envelopes/input-formats.js';
import type { RawRow, Snapshot } from '../../../platform/database/index.js';
import { storageKeysIn } from '../../../platform/storage/index.js';

/** A file that must exist, and what the row that names it says of it. */
export interface NamedFile {
  storageKey: string;
  table: string;
  envelopeId: string | null;
  kind: string | null;
  /** Of its format, where the row tells it. */
  extension: string | null;
  sha256: string | null;
}

// A column that names a file must match this, or `doctor` misses it. The backup still finds it, through `mentionsIn`.
const FILE_COLUMN = /(^|_)(storage|logo)_key$/;

const textOf = (value: unknown): string | null => (typeof value === 'string' ? value : null);

function uploadExtension({ conversion }: RawRow): string {
  // A template's row names no format, as the only upload that it keeps is a Word template.
  if (!conversion) return INPUT_FORMATS.docx.extension;
  const { format }: Conversion = typeof conversion === 'string' ? JSON.parse(conversion) : conversion;
  return INPUT_FORMATS[format].extension;
}

export function filesIn(table: string, row: RawRow): NamedFile[] {
  return Object.entries(row).flatMap(([column, storageKey]) => {
    if (!FILE_COLUMN.test(column) || typeof storageKey !== 'string') return [];
    const { kind, media_type } = column === 'storage_key' ? row : ({} as RawRow);
    const hash = row[column.replace(/(storage_)?key$/, 'sha256')];
    const extension =
      column === 'upload_storage_key' ? uploadExtension(row) : (textOf(media_type)?.split('/')[1] ?? null);
    const facts = { kind: textOf(kind), extension, sha256: textOf(hash) };
    return { storageKey, table, envelopeId: textOf(row.envelope_id), ...facts };
  });
}

export async function* findNamedFiles(snapshot: Snapshot): AsyncIterable<NamedFile> {
  for (const table of snapshot.tables.filter(({ columns }) => columns.some(({ name }) => FILE_COLUMN.test(name)))) {
    for await (const rows of snapshot.rows(table.name)) yield* rows.flatMap((row) => filesIn(table.name, row));
  }
}

/**
 * Finds everything that looks like a file's key, in any column and at any depth of JSON. Jobs are left out, since a job
 * names a file only to delete it.
 */
export function mentionsIn(table: string, rows: RawRow[]): string[] {
  return table === 'jobs' ? [] : storageKeysIn(JSON.stringify(rows));
}
