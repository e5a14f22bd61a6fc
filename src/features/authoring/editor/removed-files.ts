import { keptUploadOf } from '../../../domain/envelopes/input-formats.js';
import type { RemovedFile, Tx } from '../../../platform/database/index.js';
import { releaseFiles } from './release-files.js';

/** Lets go of a draft's or a template's files, but keeps what it takes to put them back until they leave storage. */
export async function setAside(
  tx: Tx,
  subjectId: string,
  files: Omit<RemovedFile, 'subjectId'>[],
  now: Date,
): Promise<void> {
  if (files.length === 0) return;
  const rows = files.map(({ id, name, storageKey, size, sha256, facts, ...file }) => ({
    id,
    subjectId,
    name,
    storageKey,
    size,
    sha256,
    facts,
    ...keptUploadOf(file),
  }));
  await tx.insertInto('removedFiles').values(rows).execute();
  await releaseFiles(tx, files, now);
}

/** Those of these files that were set aside. The caller must put them back in the same transaction. */
export async function takeBack(
  tx: Tx,
  subjectId: string,
  fileIds: string[],
): Promise<Omit<RemovedFile, 'subjectId'>[]> {
  const taken = await tx
    .deleteFrom('removedFiles')
    .where('subjectId', '=', subjectId)
    .where('id', 'in', ['', ...fileIds])
    .returningAll()
    .execute();
  return taken.map(({ subjectId: _, ...file }) => file);
}

export async function forgetRemovedFiles(tx: Tx, subjectId: string): Promise<void> {
  await tx.deleteFrom('removedFiles').where('subjectId', '=', subjectId).execute();
}
