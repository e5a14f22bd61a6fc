import { Refusal } from '../../../domain/errors.js';
import type { Queries, Tables } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import type { Catalogue } from './references.js';

type Workspaced = { workspaceId: string };

/** Oldest first, archived ones included. */
export async function listCatalogue<Name extends Catalogue>(
  queries: Queries,
  { workspaceId }: Workspaced,
  catalogue: Name,
): Promise<Tables[Name][]> {
  const rows = await queries
    .selectFrom<Catalogue>(catalogue)
    .selectAll()
    .where('workspaceId', '=', workspaceId)
    .orderBy('id')
    .execute();
  return rows as Tables[Name][];
}

export function entryIn<Entry extends { id: string }>(entries: Entry[], entryId: string): Entry {
  const entry = entries.find(({ id }) => id === readId(entryId));
  if (!entry) throw new Refusal('not_found', 'The catalogue has no such entry.');
  return entry;
}
