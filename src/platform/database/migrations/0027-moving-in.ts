import type { ColumnTypes } from '../engine.js';

export const movingIn = ({ key, json }: ColumnTypes): string => `
  alter table webhooks add column header_prefix text;
  update webhooks set secret_rotated_at = created_at where secret_rotated_at is null;

  alter table logged_requests add column ignored_fields ${json} not null default '[]';

  create table retired_tokens (
    token_hash ${key} primary key,
    credential_id ${key} not null
  );

  alter table units add column given_id text;
  create unique index units_by_given_id on units (workspace_id, given_id);
  alter table folders add column given_id text;
  create unique index folders_by_given_id on folders (workspace_id, given_id);
  alter table roles add column given_id text;
  create unique index roles_by_given_id on roles (workspace_id, given_id);
  alter table attachment_groups add column given_id text;
  create unique index attachment_groups_by_given_id on attachment_groups (workspace_id, given_id);
`;
