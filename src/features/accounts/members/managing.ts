import type { MemberCaller } from '../../../domain/access/caller.js';
import { covers, type Grant } from '../../../domain/access/permissions.js';
import { Refusal } from '../../../domain/errors.js';
import type { AccessProfile, Details, Tx, Workspace } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { type AuditedAct, lockWorkspace, recordAudit } from '../../workspaces/index.js';
import { findMemberCaller } from '../log-in/index.js';

/** One change to who may do what in a workspace. */
export interface Managing {
  tx: Tx;
  workspace: Workspace;
  /** The caller, as they stand now that the lock is held. */
  manager: MemberCaller;
  now: Date;
  audit(action: AuditedAct['action'], subjectId: string, details: Details): Promise<void>;
}

/** These changes take turns, so that two managers can't each act on access that the other has just taken away. */
export function manage<Result>(
  { db, clock }: Context,
  { workspaceId, id: userId, address }: MemberCaller,
  work: (managing: Managing) => Promise<Result>,
): Promise<Result> {
  return db.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, workspaceId);
    const manager = await findMemberCaller(tx, { workspaceId, userId }, address);
    if (!manager?.permissions.includes('manage_members')) {
      throw new Refusal('permission_denied', 'Only a member with manage_members can do this.');
    }
    const now = clock.now();
    const audit: Managing['audit'] = (action, subjectId, details) =>
      recordAudit(tx, manager, { workspaceId, action, subjectId, details }, now);
    return work({ tx, workspace, manager, now, audit });
  });
}

export function assertCovers(manager: MemberCaller, grant: Grant): void {
  if (covers(manager, grant)) return;
  throw new Refusal('grant_exceeds_own', 'Nobody grants or changes access that goes beyond their own.');
}

export async function findProfile({ tx, workspace }: Managing, profileId: string): Promise<AccessProfile> {
  const profile = await tx
    .selectFrom('accessProfiles')
    .selectAll()
    .where((row) => row.and({ id: readId(profileId), workspaceId: workspace.id }))
    .executeTakeFirst();
  if (!profile) throw new Refusal('not_found', 'There is no such access profile.');
  return profile;
}
