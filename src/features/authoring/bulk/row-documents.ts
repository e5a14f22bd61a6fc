import type { Values } from '../../../domain/bulk/read-rows.js';
import { targetKey } from '../../../domain/bulk/targets.js';
import type { BulkSend } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { type Archive, openArchive } from './archive.js';

export type DocumentOf = (values: Values) => ReturnType<Archive> | 'template';

/**
 * The one answer to what a row gets, for the check, the review and the sending alike. It is the template's files only
 * where the bulk send records that choice. Whatever else is missing is the row's fault.
 */
export async function documentsOf({ storage }: Context, bulk: BulkSend): Promise<DocumentOf> {
  const { ownFiles, archiveStorageKey, archiveSize, archiveSha256: sha256 } = bulk;
  if (ownFiles === false) return () => 'template';
  if (!archiveStorageKey) return () => ({ fault: 'file_missing', namesakes: [] });
  const file = sha256
    ? { storageKey: archiveStorageKey, size: archiveSize ?? 0, sha256 }
    : await storage.measure(archiveStorageKey);
  const archive = await openArchive(storage, file);
  return ({ [targetKey('file')]: cell }) => (cell ? archive(cell) : { fault: 'required', namesakes: [] });
}
