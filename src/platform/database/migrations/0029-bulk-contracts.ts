import type { ColumnTypes } from '../engine.js';

// Rows that were already reviewed go as they were shown, unless they are sure repeats.
export const bulkContracts = ({ key }: ColumnTypes): string => `
  alter table bulk_rows add column contract ${key};
  alter table bulk_rows add column goes_if_alike boolean not null default true;
  create index bulk_rows_by_contract on bulk_rows (contract) where envelope_id is not null;
`;
