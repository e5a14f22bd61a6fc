import type { ColumnTypes } from '../engine.js';

/** A value can be longer than an index entry may be, so only its start is indexed. */
export const partnerOptions = ({ key, json, jsonEntries }: ColumnTypes): string => `
  alter table envelopes add column withholds_links boolean not null default false;
  alter table envelopes add column field_rules ${json};

  create table envelope_metadata (
    envelope_id ${key} not null references envelopes,
    creator_id ${key} not null,
    name ${key} not null,
    value ${key} not null,
    primary key (envelope_id, name)
  );
  insert into envelope_metadata (envelope_id, creator_id, name, value)
    select envelopes.id, envelopes.creator_id, entry.key, entry.value
    from envelopes, ${jsonEntries}(envelopes.metadata) as entry;
  create index envelopes_by_metadata on envelope_metadata (creator_id, name, substr(value, 1, 100), envelope_id);
`;
