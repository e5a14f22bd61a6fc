import type { ColumnTypes } from '../engine.js';

export const printouts = ({ key, json }: ColumnTypes): string => `
  create table printouts (
    envelope_id ${key} primary key references envelopes,
    title text,
    message text,
    slots ${json} not null,
    files ${json} not null,
    encrypted_values text not null
  );
`;
