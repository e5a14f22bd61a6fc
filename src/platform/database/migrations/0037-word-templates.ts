import type { ColumnTypes } from '../engine.js';

export const wordTemplates = ({ key, json }: ColumnTypes): string => `
  alter table template_files add column word ${json};
  alter table template_files add column upload_storage_key ${key};
  alter table template_files add column upload_size integer;
  alter table template_files add column upload_sha256 ${key};
  create index template_files_by_upload on template_files (upload_storage_key) where upload_storage_key is not null;

  alter table printouts add column filled_for ${json};

  create table printout_sources (
    storage_key ${key} primary key,
    envelope_id ${key} not null references envelopes,
    size integer not null,
    sha256 ${key} not null
  );
  create index printout_sources_by_envelope on printout_sources (envelope_id);
`;
