import { monthOf } from '../../../domain/envelopes/deadlines.js';
import { Refusal } from '../../../domain/errors.js';
import type { Queries, Tx, Workspace } from '../../../platform/database/index.js';

/** Counts one more sent envelope. The refusal rolls the count back, and the row's lock keeps rivals from overshooting. */
export async function countAgainstQuota(tx: Tx, workspace: Workspace, now: Date): Promise<void> {
  const { sent } = await tx
    .insertInto('monthlyUsage')
    .values({ workspaceId: workspace.id, month: monthOf(now, workspace.timezone), sent: 1 })
    .onConflict((conflict) =>
      conflict.columns(['workspaceId', 'month']).doUpdateSet((row) => ({ sent: row('monthlyUsage.sent', '+', 1) })),
    )
    .returning('sent')
    .executeTakeFirstOrThrow();
  assertWithinQuota(workspace, sent);
}

export async function assertQuotaLeft(queries: Queries, workspace: Workspace, now: Date): Promise<void> {
  assertWithinQuota(workspace, (await sentThisMonth(queries, workspace, now)) + 1);
}

function assertWithinQuota({ monthlyEnvelopes: quota }: Workspace, sent: number): void {
  if (quota !== null && sent > quota) {
    const message = `The plan allows ${quota} envelopes a month, and this month's are used up.`;
    throw new Refusal('envelope_quota_exceeded', message, { meta: { monthly_envelopes: quota } });
  }
}

export async function sentThisMonth(queries: Queries, { id, timezone }: Workspace, now: Date): Promise<number> {
  const usage = await queries
    .selectFrom('monthlyUsage')
    .select('sent')
    .where((row) => row.and({ workspaceId: id, month: monthOf(now, timezone) }))
    .executeTakeFirst();
  return usage?.sent ?? 0;
}
