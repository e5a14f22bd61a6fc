import type { ColumnTypes } from '../engine.js';

export const keptUploads = ({ json, key }: ColumnTypes): string =>
  ['envelope_files', 'removed_files']
    .map(
      (table) => `
  alter table ${table} add column upload_storage_key ${key};
  alter table ${table} add column upload_size integer;
  alter table ${table} add column upload_sha256 ${key};
  alter table ${table} add column conversion ${json};
  create index ${table}_by_upload on ${table} (upload_storage_key) where upload_storage_key is not null;
`,
    )
    .join('');
