import type { ColumnTypes } from '../engine.js';

export const revocationChecks = ({ timestamp }: ColumnTypes): string => `
  alter table certificates add column asked_at ${timestamp};
  alter table certificates add column confirmed_at ${timestamp};
`;
