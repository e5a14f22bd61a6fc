import type { MemberCaller } from '../../../domain/access/caller.js';
import type { Queries } from '../../../platform/database/index.js';

/** Gives, for any of the workspace's applications, how many subscriptions it has and how many of them are off. */
export async function tallySubscriptions(
  queries: Queries,
  { workspaceId }: MemberCaller,
): Promise<(applicationId: string) => { total: number; off: number }> {
  const rows = await queries
    .selectFrom('webhooks')
    .select(['ownerId', 'status'])
    .where((row) => row.and({ workspaceId, ownerKind: 'application' }))
    .where('status', '<>', 'revoked')
    .execute();
  return (applicationId) => {
    const own = rows.filter(({ ownerId }) => ownerId === applicationId);
    return { total: own.length, off: own.filter(({ status }) => status !== 'active').length };
  };
}
