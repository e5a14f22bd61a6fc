import type { ColumnTypes } from '../engine.js';

export const signingElsewhere = ({ key, timestamp, json }: ColumnTypes): string => `
  alter table signers add column sign_with text;

  create table handouts (
    signer_id ${key} primary key references signers on delete cascade,
    position integer not null,
    turn_ends_at ${timestamp} not null,
    agreement ${json} not null
  );
`;
