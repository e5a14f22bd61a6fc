import { after, HOUR } from '../../../domain/time.js';
import type { Snapshot } from '../../../platform/database/index.js';
import { type ListedFile, storageKeysIn } from '../../../platform/storage/index.js';
import type { Context } from '../../context.js';
import { findNamedFiles } from './named-files.js';

/** A file is written before its row commits, and its request may be slow. */
export const mayAwaitItsRow = ({ writtenAt }: ListedFile, now: Date): boolean => writtenAt > after(now, -HOUR);

/** The stored files that nothing in the database mentions, newest first. */
export async function findUnnamedFiles({ storage, db }: Context): Promise<ListedFile[]> {
  const unnamed = new Set<string>();
  for await (const { storageKey } of storage.list()) unnamed.add(storageKey);
  if (unnamed.size > 0) await db.snapshot((snapshot) => spareNamed(snapshot, unnamed));
  if (unnamed.size === 0) return [];
  // Listed again, since one may have been erased with its row in the meantime.
  const files: ListedFile[] = [];
  for await (const file of storage.list()) if (unnamed.has(file.storageKey)) files.push(file);
  return files.sort((one, other) => +other.writtenAt - +one.writtenAt);
}

// A bulk send keeps a copy of its template, and a job names the file that it is about to remove.
const MENTIONING = ['bulk_sources', 'jobs'];

async function spareNamed(snapshot: Snapshot, unnamed: Set<string>): Promise<void> {
  for await (const { storageKey } of findNamedFiles(snapshot)) unnamed.delete(storageKey);
  for (const table of MENTIONING) {
    if (unnamed.size === 0) return;
    for await (const rows of snapshot.rows(table))
      for (const key of storageKeysIn(JSON.stringify(rows))) unnamed.delete(key);
  }
}
