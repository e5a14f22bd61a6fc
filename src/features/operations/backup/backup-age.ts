import { after, DAY, HOUR } from '../../../domain/time.js';
import { type Queries, removeMigrationCopies } from '../../../platform/database/index.js';
import type { JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { raiseNotice } from '../../workspaces/index.js';

const LAST_BACKUP = 'last_backup_at';
const OVERDUE_AFTER = 7 * DAY;
const MIGRATION_COPY_LIFETIME = 30 * DAY;

export function lastBackupRow(at: Date): { name: string; value: string } {
  return { name: LAST_BACKUP, value: at.toISOString() };
}

export function recordBackup({ db }: Context, at: Date): Promise<void> {
  const row = lastBackupRow(at);
  return db.transact(async (tx) => {
    await tx
      .insertInto('installation')
      .values(row)
      .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
      .execute();
    await tx.deleteFrom('notices').where('kind', '=', 'backup_overdue').execute();
  });
}

/** Null if none was ever made, as where the database's own tools do it. */
export async function findLastBackup(queries: Queries, now: Date): Promise<{ at: Date; isOverdue: boolean } | null> {
  const row = await queries
    .selectFrom('installation')
    .select('value')
    .where('name', '=', LAST_BACKUP)
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!row) return null;
  const at = new Date(row.value);
  return { at, isOverdue: now > after(at, OVERDUE_AFTER) };
}

/** Each workspace is told once each time that backups become overdue, so a dismissed notice stays dismissed. */
export function backupNoticeJob({ db, clock }: Context): JobKind {
  const kind = 'backup_overdue';
  return {
    kind: 'notice_overdue_backup',
    slots: 1,
    everyMs: HOUR,
    run: () =>
      db.transact(async (tx) => {
        const last = await findLastBackup(tx, clock.now());
        if (!last?.isOverdue) return undefined;
        const told = tx.selectFrom('notices').select('workspaceId').where('kind', '=', kind);
        const details = { made_at: last.at.toISOString() };
        for (const { id } of await tx.selectFrom('workspaces').select('id').where('id', 'not in', told).execute())
          await raiseNotice(tx, { workspaceId: id, kind, subjectId: '', details }, clock.now());
        return undefined;
      }),
  };
}

/** The copy made before a migration still holds whatever has been erased since, so it must not stay for ever. */
export function migrationCopyJob({ settings, clock, log }: Context): JobKind {
  return {
    kind: 'remove_migration_copies',
    slots: 1,
    everyMs: DAY,
    async run() {
      for (const file of await removeMigrationCopies(settings.dataDir, after(clock.now(), -MIGRATION_COPY_LIFETIME)))
        log.info({ file }, 'Removed the copy of the database that was made before a migration');
      return undefined;
    },
  };
}
