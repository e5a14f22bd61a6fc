import type { Readable } from 'node:stream';
import type { Values } from '../../../domain/bulk/read-rows.js';
import { targetKey } from '../../../domain/bulk/targets.js';
import { Refusal } from '../../../domain/errors.js';
import type { BulkSend } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { assertMaySendFrom } from '../editor/index.js';
import { type Archive, openArchive } from './archive.js';
import { assertVersion, type BulkEdit } from './change-bulk-send.js';
import { findBulkSend, findCheckedTemplate, valuesOf } from './find-bulk-send.js';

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

/** A file that a row will get, before its variables are printed. Unsent documents are their sender's alone. */
export async function openRowDocument(
  context: Context,
  seen: BulkEdit,
  { number, position }: { number: number; position: number },
): Promise<{ name: string; size: number; open(): Promise<Readable> }> {
  const { db, storage, secrets } = context;
  const missing = new Refusal('not_found', 'There is no such document waiting to be sent.');
  const bulk = await findBulkSend(db.query, seen.member, seen.id);
  if (bulk.creatorId !== seen.member.id) throw missing;
  assertMaySendFrom(seen.member, bulk.unitId);
  assertVersion(bulk, seen);
  const row = await db.query
    .selectFrom('bulkRows')
    .selectAll()
    .where((one) => one.and({ bulkSendId: bulk.id, number }))
    .where('status', 'in', ['held', 'ready'])
    .executeTakeFirst();
  if (!row?.encryptedValues) throw missing;
  const document = (await documentsOf(context, bulk))(valuesOf(secrets, row));
  if (document !== 'template') {
    if ('fault' in document || position > 0) throw missing;
    return document;
  }
  const file = (await findCheckedTemplate(db.query, bulk)).files[position];
  if (!file) throw missing;
  return { ...file, open: () => storage.stream(file) };
}
