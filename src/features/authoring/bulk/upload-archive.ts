import { BULK_LIMITS } from '../../../domain/bulk/sheet.js';
import type { Context } from '../../context.js';
import { discardFiles, PendingFiles } from '../../envelopes/index.js';
import { archiveRefusal, openArchive } from './archive.js';
import { type BulkEdit, editBulkSend, findEditable } from './change-bulk-send.js';

async function* withinLimit(content: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let size = 0;
  for await (const chunk of content) {
    size += chunk.length;
    if (size > BULK_LIMITS.archiveBytes) throw archiveRefusal('too_large');
    yield chunk;
  }
}

/** The ZIP of the rows' own PDFs. It streams to storage, and is kept whole until its rows are sent. */
export async function uploadArchive(
  context: Context,
  edit: BulkEdit,
  { name, content }: { name: string; content: AsyncIterable<Uint8Array> },
): Promise<void> {
  const { db, storage, clock } = context;
  await findEditable(db.query, edit);
  const pending = new PendingFiles(storage);
  await pending.discardIfRefused(async () => {
    const file = pending.add(await storage.save(withinLimit(content)));
    await openArchive(storage, file);
    const { storageKey, size, sha256 } = file;
    await editBulkSend(context, edit, async (tx, bulk) => {
      await discardFiles(tx, [{ storageKey: bulk.archiveStorageKey }], clock.now());
      return {
        ownFiles: true,
        archiveName: name,
        archiveStorageKey: storageKey,
        archiveSize: size,
        archiveSha256: sha256,
      };
    });
  });
}
