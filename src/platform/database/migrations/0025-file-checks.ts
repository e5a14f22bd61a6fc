import type { ColumnTypes } from '../engine.js';

/** Logos and ZIPs get a hash, which the background check fills in. The indexes lead from a file to its row. */
export const fileChecks = ({ key }: ColumnTypes): string => `
  alter table workspaces add column logo_size integer;
  alter table workspaces add column logo_sha256 ${key};
  alter table bulk_sends add column archive_sha256 ${key};

  create index artifacts_by_file on artifacts (storage_key) where storage_key is not null;
  create index envelope_files_by_file on envelope_files (storage_key) where storage_key is not null;
  create index attachments_by_file on attachments (storage_key) where storage_key is not null;
  create index qualified_signatures_by_file on qualified_signatures (storage_key);
  create index template_files_by_file on template_files (storage_key);
  create index bulk_sends_by_file on bulk_sends (archive_storage_key) where archive_storage_key is not null;

  delete from installation where name = 'local:storage_mark';
`;
