import type { MemberCaller } from '../../../domain/access/caller.js';
import { assertWithinTotal } from '../../../domain/envelopes/file-sizes.js';
import { Refusal } from '../../../domain/errors.js';
import { LIMITS } from '../../../domain/limits.js';
import { checkVersion } from '../../../domain/versions.js';
import { handOver, PdfRefusal } from '../../../pdf/index.js';
import { newId } from '../../../platform/ids.js';
import { stillStored } from '../../../platform/storage/index.js';
import type { Context } from '../../context.js';
import {
  changeEnvelope,
  discardFiles,
  type Edit,
  findEnvelope,
  findFields,
  findFiles,
  type NewFile,
  PendingFiles,
} from '../../envelopes/index.js';
import { withPdfMemory } from '../../upkeep/index.js';
import { assertEditable, editDraft, noteChanged } from './edit-draft.js';
import { followFiles, pageCount } from './pages.js';
import { replaceFields } from './save-fields.js';

/** Seals the file by itself and keeps only the count, so that what sending would refuse is refused now. */
async function countPages({ pdf, storage }: Context, file: NewFile): Promise<number | Refusal> {
  try {
    const { pagesPerFile } = await withPdfMemory(file.size, () =>
      pdf.run('seal', async () => ({
        files: [{ name: file.name, bytes: handOver(await storage.read(file)) }],
        appendOnlyAllowed: false,
        maxPages: LIMITS.pages,
      })),
    );
    return pagesPerFile[0] ?? 0;
  } catch (error) {
    if (error instanceof PdfRefusal) return new Refusal(error.code, error.message, error.details);
    throw error;
  }
}

/** `receive` stores the upload, and is called only once the draft is known to take one. */
export async function addFile(
  context: Context,
  edit: Edit,
  receive: (pending: PendingFiles) => Promise<NewFile>,
): Promise<void> {
  const { envelope } = await findEnvelope(context.db.query, edit.member, edit.envelopeId);
  checkVersion(envelope, edit.version);
  assertEditable(envelope);
  const pending = new PendingFiles(context.storage);
  await pending.discardIfRefused(async () => {
    const file = await receive(pending);
    const pages = await countPages(context, file);
    if (pages instanceof Refusal) throw pages;
    await editDraft(context, edit, async (change) => {
      const files = await findFiles(change.tx, envelope);
      if (files.length >= LIMITS.files) {
        throw new Refusal('invalid_parameter', `An envelope takes at most ${LIMITS.files} files.`, { param: 'files' });
      }
      assertWithinTotal([...files, file]);
      if (pageCount(files) + pages > LIMITS.pages) {
        const message = `"${file.name}" takes the envelope past the limit of ${LIMITS.pages} pages.`;
        throw new Refusal('pdf_too_complex', message, { param: 'file' });
      }
      const row = { ...file, id: newId(), envelopeId: envelope.id, position: files.length, pages };
      await change.tx.insertInto('envelopeFiles').values(row).execute();
      noteChanged(change, ['files']);
    });
  });
}

/** Puts the files in this order, and removes those that it leaves out. */
export async function arrangeFiles(context: Context, edit: Edit, fileIds: string[]): Promise<void> {
  // Fields can follow their files only if each one's pages were counted.
  await checkFiles(context, edit.member, edit.envelopeId);
  await editDraft(context, edit, async (change) => {
    const { tx, now, state } = change;
    const before = await findFiles(tx, state.envelope);
    const after = [...new Set(fileIds)].flatMap((id) => before.find((file) => file.id === id) ?? []);
    if (after.length !== fileIds.length) {
      const message = "file_ids must name the envelope's own files, each once.";
      throw new Refusal('invalid_parameter', message, { param: 'file_ids' });
    }
    const removed = before.filter((file) => !after.includes(file));
    for (const { id } of removed) await tx.deleteFrom('envelopeFiles').where('id', '=', id).execute();
    for (const [position, { id }] of after.entries()) {
      await tx.updateTable('envelopeFiles').set({ position }).where('id', '=', id).execute();
    }
    await discardFiles(tx, removed, now);
    await replaceFields(tx, state.envelope, followFiles(await findFields(tx, state.envelope), before, after));
    noteChanged(change, ['files'], removed.length > 0 ? { sealError: null } : {});
  });
}

/** Counts the pages of files that came unread, as a partner's and a copy's do. Answers with those it could not, by id. */
export async function checkFiles(
  context: Context,
  member: MemberCaller,
  envelopeId: string,
): Promise<Map<string, Refusal>> {
  const { envelope } = await findEnvelope(context.db.query, member, envelopeId);
  assertEditable(envelope);
  const refusals = new Map<string, Refusal>();
  for (const { id, pages: known, ...file } of stillStored(await findFiles(context.db.query, envelope))) {
    if (known !== null) continue;
    const pages = await countPages(context, file);
    if (pages instanceof Refusal) refusals.set(id, pages);
    else {
      await changeEnvelope(context, member, envelope.id, ({ tx }) =>
        tx.updateTable('envelopeFiles').set({ pages }).where('id', '=', id).execute(),
      );
    }
  }
  return refusals;
}
