import type { MemberCaller } from '../../../domain/access/caller.js';
import type { Queries } from '../../../platform/database/index.js';
import { listPlaces, type Place } from '../../workspaces/index.js';

interface Named {
  id: string;
  name: string;
  /** Deleted or revoked. Its deliveries and requests can still be looked up. */
  endedAt: Date | null;
}

/** What the filters and forms of the integration screens offer. */
export async function integrationChoices(
  queries: Queries,
  member: MemberCaller,
): Promise<{ applications: Named[]; keys: Named[]; places: Place[] }> {
  const { workspaceId } = member;
  const applications = queries.selectFrom('applications').select(['id', 'name', 'deletedAt as endedAt']);
  const keys = queries.selectFrom('apiKeys').select(['id', 'name', 'revokedAt as endedAt']);
  return {
    applications: await applications.where('workspaceId', '=', workspaceId).orderBy('id').execute(),
    keys: await keys.where('workspaceId', '=', workspaceId).orderBy('id').execute(),
    places: await listPlaces(queries, member),
  };
}
