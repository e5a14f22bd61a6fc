import { Refusal, type RefusalCode } from '../../../domain/errors.js';
import type { Queries } from '../../../platform/database/index.js';

export type Catalogue = 'units' | 'folders' | 'roles' | 'attachmentGroups';

const NOT_FOUND: Record<Catalogue, [RefusalCode, string]> = {
  units: ['unit_not_found', 'unit'],
  folders: ['folder_not_found', 'folder'],
  roles: ['role_not_found', 'role'],
  attachmentGroups: ['attachment_group_not_found', 'attachment group'],
};

interface Reference {
  id: string | null;
  param: string;
}

/** An archived entry, or another workspace's, is refused like one that never existed. */
export async function assertInCatalogue(
  queries: Queries,
  workspaceId: string,
  catalogue: Catalogue,
  references: Reference[],
): Promise<void> {
  const ids = [...new Set(references.flatMap(({ id }) => id ?? []))];
  if (ids.length === 0) return;
  const found = await queries
    .selectFrom(catalogue)
    .select('id')
    .where('workspaceId', '=', workspaceId)
    .where('id', 'in', ids)
    .where('archivedAt', 'is', null)
    .execute();
  const missing = references.find(({ id }) => id !== null && !found.some((entry) => entry.id === id));
  if (!missing) return;
  const [code, noun] = NOT_FOUND[catalogue];
  throw new Refusal(code, `${missing.param} names no ${noun} of this workspace.`, { param: missing.param });
}

export async function assertPlaceExists(
  queries: Queries,
  workspaceId: string,
  unitId: string,
  folderId: string | null,
): Promise<void> {
  await assertInCatalogue(queries, workspaceId, 'units', [{ id: unitId, param: 'unit_id' }]);
  if (folderId === null || (await isFolderOf(queries, unitId, folderId))) return;
  throw new Refusal('folder_not_found', 'folder_id names no folder of that unit.', { param: 'folder_id' });
}

export async function isFolderOf(queries: Queries, unitId: string, folderId: string): Promise<boolean> {
  const folder = await queries
    .selectFrom('folders')
    .select('id')
    .where((row) => row.and({ id: folderId, unitId }))
    .where('archivedAt', 'is', null)
    .executeTakeFirst();
  return folder !== undefined;
}

export async function firstUnitId(queries: Queries, workspaceId: string): Promise<string> {
  const unit = await queries
    .selectFrom('units')
    .select('id')
    .where('workspaceId', '=', workspaceId)
    .where('archivedAt', 'is', null)
    .orderBy('id')
    .limit(1)
    .executeTakeFirstOrThrow();
  return unit.id;
}
