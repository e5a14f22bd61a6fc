import type { Envelope } from '../../../domain/envelopes/envelope.js';
import type { Queries } from '../../../platform/database/index.js';

const CREATORS = { api_key: 'apiKeys', application: 'applications', member: 'users' } as const;

/** The names of the envelopes' units, folders and creators, by id. Revoked and archived ones are named too. */
export async function namesAround(queries: Queries, envelopes: Envelope[]): Promise<Map<string, string>> {
  const wanted = envelopes.flatMap(({ unitId, folderId, origin, creatorId }) => [
    { table: 'units' as const, id: unitId },
    { table: CREATORS[origin], id: creatorId },
    ...(folderId ? [{ table: 'folders' as const, id: folderId }] : []),
  ]);
  const names = new Map<string, string>();
  for (const table of new Set(wanted.map((one) => one.table))) {
    const ids = wanted.filter((one) => one.table === table).map(({ id }) => id);
    const rows = await queries.selectFrom(table).select(['id', 'name']).where('id', 'in', ids).execute();
    for (const { id, name } of rows) names.set(id, name);
  }
  return names;
}
