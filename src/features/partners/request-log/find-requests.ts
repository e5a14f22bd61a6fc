import type { MemberCaller } from '../../../domain/access/caller.js';
import { type LoggedRequest, type Paged, readPage } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { oldestKept } from './retention.js';

export interface RequestFilter {
  /** As pasted. */
  requestId?: string | null;
  credentialId?: string | null;
  route?: string | null;
  result?: 'succeeded' | 'refused' | 'failed' | null;
  from?: Date | null;
  until?: Date | null;
}

const STATUSES = { succeeded: [200, 399], refused: [400, 499], failed: [500, 599] } as const;

/** Newest first. A request shows up about half a second after its answer. */
export function findRequests(
  { db, clock }: Context,
  member: MemberCaller,
  { requestId, credentialId, route, result, from, until }: RequestFilter,
  page: number,
): Promise<Paged<LoggedRequest>> {
  let query = db.query
    .selectFrom('loggedRequests')
    .selectAll()
    .where('workspaceId', '=', member.workspaceId)
    .where('at', '>=', oldestKept(clock.now()));
  if (requestId) query = query.where('requestId', '=', requestId.match(/req_\w+/i)?.[0].toLowerCase() ?? '');
  if (credentialId) query = query.where('credentialId', '=', credentialId);
  if (route) query = query.where('route', '=', route);
  if (result) query = query.where((row) => row.between('status', STATUSES[result][0], STATUSES[result][1]));
  if (from) query = query.where('at', '>=', from);
  if (until) query = query.where('at', '<=', until);
  return readPage(query.orderBy('id', 'desc'), page);
}

/** The routes that the workspace's log holds, for a filter to offer. */
export async function loggedRoutes({ db }: Context, member: MemberCaller): Promise<string[]> {
  const rows = await db.query
    .selectFrom('loggedRequests')
    .select('route')
    .distinct()
    .where('workspaceId', '=', member.workspaceId)
    .execute();
  return rows.map(({ route }) => route).sort();
}
