import { Refusal } from '../../../domain/errors.js';
import type { Workspace } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';

export function logoPath({ logoKey }: Pick<Workspace, 'logoKey'>): string | null {
  return logoKey && `/logos/${logoKey}`;
}

/** No stored file but a workspace's logo can be had this way. */
export async function readLogo({ db, storage }: Context, key: string): Promise<Buffer> {
  const storageKey = readId(key);
  const found = await db.query
    .selectFrom('workspaces')
    .select(['logoSize as size', 'logoSha256 as sha256'])
    .where('logoKey', '=', storageKey)
    .executeTakeFirst();
  if (!found) throw new Refusal('not_found', 'There is no such logo.');
  const { size, sha256 } = found;
  return storage.read(size && sha256 ? { storageKey, size, sha256 } : await storage.measure(storageKey));
}
