import type { ColumnTypes } from '../engine.js';

/** A subject is a draft or a template, so neither table has a foreign key. */
export const editing = ({ key, json }: ColumnTypes): string => `
  create table removed_files (
    id ${key} primary key,
    subject_id ${key} not null,
    name text not null,
    storage_key ${key} not null,
    size integer not null,
    sha256 ${key} not null,
    facts ${json} not null
  );
  create index removed_files_of_subject on removed_files (subject_id);
  create index removed_files_by_file on removed_files (storage_key);

  create table unfinished_steps (
    subject_id ${key} not null,
    step text not null,
    encrypted_form text not null,
    primary key (subject_id, step)
  );
`;
