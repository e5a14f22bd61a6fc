import { open } from 'node:fs/promises';

/** A new file survives a power cut only once the folder that lists it is on disk too. */
export async function syncFolder(path: string): Promise<void> {
  // Windows refuses to sync a folder. NTFS journals its entries, and the next file that is synced flushes that journal.
  if (process.platform === 'win32') return;
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}
