import type { Queries } from '../../../platform/database/index.js';
import { brokenBy, type Dependent, unfiledBy, workingKeys } from './dependents.js';
import { foldersUnder } from './entry-rules.js';
import { entryIn, listCatalogue } from './find-entries.js';
import { isInUse } from './in-use.js';
import type { Catalogue } from './references.js';

/** What removing an entry would do. */
export interface Removal {
  outcome: 'deleted' | 'archived' | 'blocked' | 'lastUnit';
  /** The folders inside it, which share its fate. */
  folderIds: string[];
  /** These must be changed first. */
  blockers: Dependent[];
  /** Applications whose envelopes would go in no folder. */
  unfiled: Dependent[];
  /** API keys send from the oldest unit, so they would move to the next. */
  moved: { keys: Dependent[]; unit: string } | null;
}

export async function planRemoval(
  queries: Queries,
  owner: { workspaceId: string },
  catalogue: Catalogue,
  entryId: string,
): Promise<Removal> {
  const { id, workspaceId } = entryIn(await listCatalogue(queries, owner, catalogue), entryId);
  const folderIds = foldersUnder(id, await listCatalogue(queries, owner, 'folders')).map((folder) => folder.id);
  const units = (await listCatalogue(queries, owner, 'units')).filter(({ archivedAt }) => !archivedAt);
  const unitsLeft = units.filter((unit) => unit.id !== id);
  const [next] = unitsLeft;
  const refused = { folderIds, blockers: [], unfiled: [], moved: null };
  if (!next) return { ...refused, outcome: 'lastUnit' };

  const loss = { workspaceId, ids: [id, ...folderIds], unitsLeft: unitsLeft.map((unit) => unit.id) };
  const blockers = await brokenBy(queries, loss);
  if (blockers.length > 0) return { ...refused, outcome: 'blocked', blockers };

  const keys = id === units[0]?.id ? await workingKeys(queries, workspaceId) : [];
  return {
    outcome: (await isInUse(queries, catalogue, workspaceId, loss.ids)) ? 'archived' : 'deleted',
    folderIds,
    blockers,
    unfiled: await unfiledBy(queries, loss),
    moved: keys.length > 0 ? { keys, unit: next.name } : null,
  };
}
