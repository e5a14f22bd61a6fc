import { actorOf, type Caller } from '../../../domain/access/caller.js';
import type { Details, Tx } from '../../../platform/database/index.js';
import { newIdAfter } from '../../../platform/ids.js';
import type { AuditAction } from './actions.js';

export interface AuditedAct {
  workspaceId: string;
  action: AuditAction;
  subjectId?: string;
  /** `name` is what the subject was called at the time. Never a secret, and nothing personal from an envelope. */
  details?: Details;
}

/** After the clock is put back, an entry still follows the workspace's last one, and takes its time. */
export async function recordAudit(tx: Tx, caller: Caller, act: AuditedAct, now: Date): Promise<void> {
  const address = caller.kind === 'member' ? caller.address : null;
  const last = await tx
    .selectFrom('auditEntries')
    .select(['id', 'at'])
    .where('workspaceId', '=', act.workspaceId)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  const place = { id: newIdAfter(last?.id ?? ''), at: last && last.at > now ? last.at : now };
  await tx
    .insertInto('auditEntries')
    .values({ ...place, actor: actorOf(caller), address, ...act, details: act.details ?? {} })
    .execute();
}
