import type { MemberCaller } from '../../../domain/access/caller.js';
import type { Queries } from '../../../platform/database/index.js';
import { visibleTo } from '../../envelopes/index.js';

export interface EnvelopeLabel {
  id: string;
  /** Null unless the member may open the envelope, since the public page tells its title and parties to whoever has it. */
  verificationCode: string | null;
  /** What the application that made it calls it. */
  integrationId: string | null;
  /** Null unless the member may open the envelope. */
  title: string | null;
}

/** How an administrator, who may not see every envelope, can tell them apart. */
export async function labelEnvelopes(
  queries: Queries,
  member: MemberCaller,
  ids: string[],
): Promise<Map<string, EnvelopeLabel>> {
  if (ids.length === 0) return new Map();
  const rows = await queries
    .selectFrom('envelopes')
    .leftJoin('applications', 'applications.id', 'envelopes.creatorId')
    .select('envelopes.id')
    .select((row) => [
      row.case().when('applications.id', 'is not', null).then(row.ref('creationKey')).end().as('integrationId'),
      row.case().when(visibleTo(member)(row)).then(row.ref('verificationCode')).end().as('verificationCode'),
      row.case().when(visibleTo(member)(row)).then(row.ref('title')).end().as('title'),
    ])
    .where('envelopes.workspaceId', '=', member.workspaceId)
    .where('envelopes.id', 'in', ids)
    .execute();
  return new Map(rows.map((row) => [row.id, row]));
}

/** Those that exist and that the member may not open. The public page tells nothing personal of a deleted one. */
export async function envelopesClosedTo(queries: Queries, member: MemberCaller, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const kept = queries.selectFrom('envelopes').select('id').where('id', 'in', ids).where('deletedAt', 'is', null);
  const closed = await kept.except(kept.where(visibleTo(member))).execute();
  return new Set(closed.map(({ id }) => id));
}
