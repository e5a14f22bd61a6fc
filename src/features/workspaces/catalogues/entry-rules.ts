import { Refusal } from '../../../domain/errors.js';
import type { CatalogueEntry, Folder, Tx } from '../../../platform/database/index.js';
import { listCatalogue } from './find-entries.js';
import { assertPlaceExists, type Catalogue } from './references.js';

export type Entry = CatalogueEntry & Partial<Pick<Folder, 'unitId' | 'parentId'>>;

/** An entry that can be chosen has a name of its own among its neighbours, and a folder has a place that can be too. */
export async function assertFits(tx: Tx, catalogue: Catalogue, entry: Entry): Promise<void> {
  const { workspaceId, unitId, parentId } = entry;
  if (unitId !== undefined) await assertPlaceExists(tx, workspaceId, unitId, parentId ?? null);
  const entries: Entry[] = await listCatalogue(tx, entry, catalogue);
  const neighbours = entries.filter(
    (other) => other.id !== entry.id && !other.archivedAt && other.unitId === unitId && other.parentId === parentId,
  );
  if (neighbours.some(({ name }) => name.toLowerCase() === entry.name.toLowerCase())) {
    throw new Refusal('name_in_use', 'Another entry already has this name.', { param: 'name' });
  }
}

export function foldersUnder(id: string, folders: Folder[]): Folder[] {
  const children = folders.filter((folder) => (folder.parentId ?? folder.unitId) === id);
  return children.flatMap((child) => [child, ...foldersUnder(child.id, folders)]);
}

/** The folders inside a unit or a folder are archived with it, and those come back with it. */
export async function setArchivedInside(tx: Tx, entry: Entry, archivedAt: Date | null): Promise<void> {
  const inside = foldersUnder(entry.id, await listCatalogue(tx, entry, 'folders'));
  const ids = inside
    .filter((folder) => folder.archivedAt?.getTime() === entry.archivedAt?.getTime())
    .map(({ id }) => id);
  if (ids.length === 0) return;
  await tx
    .updateTable('folders')
    .set((row) => ({ archivedAt, version: row('version', '+', 1) }))
    .where('id', 'in', ids)
    .execute();
}

/** Archived entries count, since the documents that name them still show their ids. */
export async function assertIdFree(tx: Tx, catalogue: Catalogue, entry: Entry): Promise<void> {
  if (entry.givenId === null) return;
  const holder = (await listCatalogue(tx, entry, catalogue)).find(
    (other) => other.id !== entry.id && [other.id, other.givenId].includes(entry.givenId),
  );
  if (!holder) return;
  throw new Refusal('id_in_use', `"${holder.name}" already has this id.`, {
    param: 'givenId',
    meta: { name: holder.name },
  });
}
