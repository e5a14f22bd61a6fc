import type { ColumnTypes } from '../engine.js';

export const messageRetries = ({ key, timestamp }: ColumnTypes): string => `
  alter table messages add column failures integer not null default 0;
  alter table messages add column parked_at ${timestamp};
  create index messages_with_secret on messages (finished_at) where encrypted_secret is not null;

  create table channel_trials (
    id ${key} primary key,
    account_id ${key} not null references channel_accounts on delete cascade,
    provider_id ${key} not null,
    purpose text not null,
    masked_phone text not null,
    status text not null,
    reply text,
    created_at ${timestamp} not null
  );
  create index channel_trials_of_account on channel_trials (account_id, id);

  create table early_reports (
    id ${key} primary key,
    account_id ${key} not null references channel_accounts on delete cascade,
    provider_id ${key} not null,
    fault text not null,
    reply text not null,
    created_at ${timestamp} not null
  );
`;
