/**
 * A bulk send with a ZIP takes its documents from it, whatever its matching says. Rows that were checked but never
 * compared with each other go back to the job, which compares them before any more is sent.
 */
export const ownFiles = (): string => `
  alter table templates add column own_files boolean not null default false;

  alter table bulk_sends add column own_files boolean;
  alter table bulk_sends add column rows_compared boolean not null default false;
  update bulk_sends set own_files = (archive_name is not null) where archive_name is not null or status <> 'draft';

  delete from jobs where kind = 'bulk_send' and subject_id in (select id from bulk_sends where status = 'checked');
  insert into jobs (kind, subject_id, priority, run_at, version, attempt, tries, failures)
    select 'bulk_send', id, 0, updated_at, 1, 0, 0, 0 from bulk_sends where status = 'checked';
  update bulk_sends set status = 'checking', version = version + 1 where status = 'checked';
`;
