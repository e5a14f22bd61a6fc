import type { CatalogueEntry, Queries } from '../../../platform/database/index.js';
import { listCatalogue } from './find-entries.js';

/** A unit, or a folder in one. */
export interface Place extends CatalogueEntry {
  unitId: string;
  folderId: string | null;
  /** The names from the unit down to this one. */
  path: string[];
}

/** Each unit followed by its folders, depth first and in alphabetical order. Archived ones are included. */
export async function listPlaces(queries: Queries, owner: { workspaceId: string }): Promise<Place[]> {
  const byName = (one: CatalogueEntry, other: CatalogueEntry): number => one.name.localeCompare(other.name, 'pt');
  const units = (await listCatalogue(queries, owner, 'units')).sort(byName);
  const folders = (await listCatalogue(queries, owner, 'folders')).sort(byName);
  const withInside = (place: Place): Place[] => [
    place,
    ...folders
      .filter(({ unitId, parentId }) => (parentId ?? unitId) === place.id)
      .flatMap((folder) => withInside({ ...folder, folderId: folder.id, path: [...place.path, folder.name] })),
  ];
  return units.flatMap((unit) => withInside({ ...unit, unitId: unit.id, folderId: null, path: [unit.name] }));
}
