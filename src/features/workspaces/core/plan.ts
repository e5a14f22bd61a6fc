import { SYSTEM } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import type { Queries, Workspace } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { changeDetails, recordAudit } from '../audit/index.js';

export type Plan = Pick<Workspace, 'apiAccess' | 'monthlyEnvelopes'>;

/** For the operator, who sees every workspace. */
export function listWorkspaces(queries: Queries): Promise<Workspace[]> {
  return queries.selectFrom('workspaces').selectAll().orderBy('id').execute();
}

/** What `changes` leaves undefined stays as it is. */
export function changePlan({ db, clock }: Context, workspaceId: string, changes: Partial<Plan>): Promise<Workspace> {
  return db.transact(async (tx) => {
    const before = await tx
      .selectFrom('workspaces')
      .selectAll()
      .where('id', '=', readId(workspaceId))
      .forNoKeyUpdate()
      .executeTakeFirst();
    if (!before) throw new Refusal('not_found', 'There is no workspace with this id.');
    const workspace = await tx
      .updateTable('workspaces')
      .set((row) => ({ ...changes, version: row('version', '+', 1) }))
      .where('id', '=', before.id)
      .returningAll()
      .executeTakeFirstOrThrow();
    const { id, name } = workspace;
    const details = { name, ...(await changeDetails(tx, before, changes)) };
    const act = { workspaceId: id, action: 'workspace.plan_changed', subjectId: id, details } as const;
    await recordAudit(tx, SYSTEM, act, clock.now());
    return workspace;
  });
}
