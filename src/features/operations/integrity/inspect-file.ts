import { Refusal } from '../../../domain/errors.js';
import { DamagedFile } from '../../../platform/storage/index.js';
import type { Context } from '../../context.js';
import type { HeldFile } from '../../upkeep/index.js';

/** How much one run of a background check reads. The file that takes it past this is still read whole. */
export const BYTES_A_RUN = 64 * 1024 * 1024;

/** Storage itself reports what is damaged. */
export async function isIntact(context: Context, { storageKey, size, sha256 }: HeldFile): Promise<boolean> {
  try {
    await (sha256 ? context.storage.verify({ storageKey, size: size ?? 0, sha256 }) : recordHash(context, storageKey));
    return true;
  } catch (error) {
    if (error instanceof DamagedFile || error instanceof Refusal) return false;
    throw error;
  }
}

async function recordHash({ storage, db: { query } }: Context, storageKey: string): Promise<void> {
  const { size, sha256 } = await storage.measure(storageKey);
  await query
    .updateTable('workspaces')
    .set({ logoSize: size, logoSha256: sha256 })
    .where('logoKey', '=', storageKey)
    .execute();
  await query
    .updateTable('bulkSends')
    .set({ archiveSha256: sha256 })
    .where('archiveStorageKey', '=', storageKey)
    .execute();
}
