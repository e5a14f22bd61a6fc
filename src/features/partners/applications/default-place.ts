import { Refusal } from '../../../domain/errors.js';
import type { Application, Queries } from '../../../platform/database/index.js';
import { isFolderOf } from '../../workspaces/index.js';

/** Fills what a request left out. A default folder that is archived, or in another unit, is skipped. */
export async function placeFor(
  queries: Queries,
  { defaultUnitId, defaultFolderId }: Application,
  asked: { unitId?: string | null; folderId?: string | null },
): Promise<{ unitId: string; folderId: string | null }> {
  const unitId = asked.unitId ?? defaultUnitId;
  if (unitId === null) {
    throw new Refusal('unit_required', 'Give unit_id, since the application has no default unit.', {
      param: 'unit_id',
    });
  }
  if (typeof asked.folderId === 'string') return { unitId, folderId: asked.folderId };
  const usable = defaultFolderId !== null && (await isFolderOf(queries, unitId, defaultFolderId));
  return { unitId, folderId: usable ? defaultFolderId : null };
}
