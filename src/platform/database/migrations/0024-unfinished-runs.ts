import type { ColumnTypes } from '../engine.js';

export const unfinishedRuns = ({ timestamp }: ColumnTypes): string => `
  alter table jobs add column unfinished integer not null default 0;
  alter table jobs add column timed_at ${timestamp};
  create index jobs_by_timing on jobs (timed_at);
`;
