import { SYSTEM } from '../../../domain/access/caller.js';
import { announceWorkOnCommit } from '../../../platform/database/index.js';
import { type Hold, liftHold } from '../../../platform/hold.js';
import type { Context } from '../../context.js';
import { recordAudit } from '../../workspaces/index.js';

/** Lifts the hold. Running servers notice by themselves: doors at the next request, and workers within a second. */
export function resume({ db, clock }: Context, { backupAt }: Hold, { newLinks }: { newLinks: boolean }): Promise<void> {
  return db.transact(async (tx) => {
    if (!(await liftHold(tx))) return;
    const details = { backup_at: backupAt.toISOString(), new_links: newLinks };
    for (const { id } of await tx.selectFrom('workspaces').select('id').execute())
      await recordAudit(tx, SYSTEM, { workspaceId: id, action: 'workspace.resumed', details }, clock.now());
    announceWorkOnCommit();
  });
}
