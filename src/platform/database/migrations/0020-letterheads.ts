import type { ColumnTypes } from '../engine.js';

// The public address is left to the server's start: a command that migrates first may run without that setting.
export const letterheads = ({ key }: ColumnTypes): string => `
  create table letterheads (
    envelope_id ${key} primary key references envelopes,
    company text not null,
    sender_name text,
    locale text not null,
    timezone text not null,
    cpf_policy text not null,
    public_url text,
    copied_late_at text
  );
  create index letterheads_without_address on letterheads (envelope_id) where public_url is null;

  insert into letterheads (envelope_id, company, sender_name, locale, timezone, cpf_policy, copied_late_at)
    select envelopes.id, workspaces.name, users.name, workspaces.locale, workspaces.timezone, workspaces.cpf_policy,
      '${new Date().toISOString()}'
    from envelopes
    join workspaces on workspaces.id = envelopes.workspace_id
    left join users on users.id = envelopes.creator_id and envelopes.deleted_at is null
    where envelopes.sent_at is not null;

  alter table signers add column role_name text;
  update signers set role_name = (select name from roles where roles.id = signers.role_id)
    where role_id is not null and envelope_id in (select envelope_id from letterheads);
`;
