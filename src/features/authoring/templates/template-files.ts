import type { MemberCaller } from '../../../domain/access/caller.js';
import { assertWithinTotal } from '../../../domain/envelopes/file-sizes.js';
import { asUploaded, convertedOf } from '../../../domain/envelopes/input-formats.js';
import { Refusal } from '../../../domain/errors.js';
import type { Place } from '../../../domain/fields/fields.js';
import { refit } from '../../../domain/fields/refitting.js';
import { LIMITS } from '../../../domain/limits.js';
import type { PrintedFile } from '../../../domain/templates/printout.js';
import { pageSizesOf, type TemplateFile } from '../../../domain/templates/templates.js';
import type { WordFile } from '../../../domain/templates/word-outline.js';
import type { Tx } from '../../../platform/database/index.js';
import { newId, readId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { type NewFile, PendingFiles, receiveDocument, storeUpload } from '../../envelopes/index.js';
import { withPdfMemory } from '../../upkeep/index.js';
import { followFiles, forgetRemovedFiles, setAside, takeBack } from '../editor/index.js';
import { readBlank, readOutline, readPlainFile } from '../printouts/index.js';
import { assertMayChange, changeTemplate, type TemplateEdit } from './change-template.js';
import { findTemplate } from './find-template.js';
import { isOnWordPage } from './save-layout.js';
import { withWordSlots } from './word-slots.js';

/** Stores a plain copy, so that no envelope has to mend the file again. What a template printed on it is left out. */
export async function keepPlainCopy(
  context: Context,
  source: NewFile,
  pending: PendingFiles,
  printed?: PrintedFile,
): Promise<TemplateFile> {
  const { storage } = context;
  return withPdfMemory(source.size, async () => {
    const { name, bytes, pageSizes } = await readPlainFile(context, source.name, () =>
      readBlank(storage, source, printed),
    );
    return { id: newId(), name, pageSizes, converted: convertedOf(source), ...pending.add(await storage.save(bytes)) };
  });
}

/** Beside the PDF that shows its tags, a Word template keeps its own copy of the DOCX. */
async function withWordSource(
  { storage }: Context,
  shown: TemplateFile,
  { source, outline }: Omit<WordFile, 'name'>,
  pending: PendingFiles,
): Promise<TemplateFile> {
  const { storageKey, size, sha256 } = pending.add(await storage.save(await storage.stream(source)));
  return { ...shown, word: outline, uploadStorageKey: storageKey, uploadSize: size, uploadSha256: sha256 };
}

async function keepUpload(context: Context, received: NewFile, pending: PendingFiles): Promise<TemplateFile> {
  const shown = await keepPlainCopy(context, received, pending);
  if (!received.uploadStorageKey || received.conversion?.format !== 'docx') return shown;
  const source = { storageKey: received.uploadStorageKey, ...asUploaded(received) };
  const outline = await readOutline(context, source);
  return outline ? withWordSource(context, shown, { source, outline }, pending) : shown;
}

/** The Word template that an envelope's file was filled from. */
export async function keepWordCopy(context: Context, file: WordFile, pending: PendingFiles): Promise<TemplateFile> {
  const scratch = new PendingFiles(context.storage);
  try {
    const upload = await storeUpload(context, await context.storage.stream(file.source), scratch);
    const received = await receiveDocument(context, { ...upload, name: file.name }, scratch);
    return await keepUpload(context, received, pending);
  } finally {
    await scratch.discard();
  }
}

export function assertWithinLimits(files: TemplateFile[]): void {
  if (files.length > LIMITS.files) {
    throw new Refusal('invalid_parameter', `A template takes at most ${LIMITS.files} files.`, { param: 'files' });
  }
  assertWithinTotal(files);
  if (pageSizesOf({ files }).length <= LIMITS.pages) return;
  const message = `"${files.at(-1)?.name}" takes the template past the limit of ${LIMITS.pages} pages.`;
  throw new Refusal('pdf_too_complex', message, { param: 'file' });
}

/**
 * `receive` stores the upload, and is called only once the template is known to take one. A file that replaces another
 * takes its place and what still fits of what was on its pages, as when a clause is revised.
 */
export async function addTemplateFile(
  context: Context,
  edit: TemplateEdit,
  receive: (pending: PendingFiles) => Promise<NewFile>,
  replacedId?: string,
): Promise<void> {
  const seen = await findTemplate(context.db.query, edit.member, edit.id);
  assertMayChange(edit, seen);
  const replaced = replacedId === undefined ? undefined : fileIn(seen.files, replacedId);
  const [upload, pending] = [new PendingFiles(context.storage), new PendingFiles(context.storage)];
  await pending.discardIfRefused(async () => {
    const file = await receive(upload)
      .then((received) => keepUpload(context, received, pending))
      .finally(() => upload.discard());
    await changeTemplate(context, edit, async (template, tx) => {
      const files = replaced
        ? template.files.map((one) => (one.id === replaced.id ? file : one))
        : [...template.files, file];
      assertWithinLimits(files);
      const slots = withWordSlots(template.slots, [file]);
      if (!replaced) return { files, slots };
      await setTemplateFilesAside(context, tx, template.id, [replaced]);
      const before = pageSizesOf({ files: files.slice(0, files.indexOf(file)) }).length;
      const replacement = { before, oldPages: replaced.pageSizes.length, newPages: file.pageSizes.length };
      const stays = (placed: Place): boolean => !isOnWordPage({ files }, placed);
      return {
        files,
        slots,
        fields: refit(template.fields, replacement).kept.filter(stays),
        boxes: refit(template.boxes, replacement).kept.filter(stays),
      };
    });
  });
}

function setTemplateFilesAside({ clock }: Context, tx: Tx, templateId: string, files: TemplateFile[]): Promise<void> {
  return setAside(
    tx,
    templateId,
    files.map(({ pageSizes, word, converted, ...file }) => ({ ...file, facts: { pageSizes, word, converted } })),
    clock.now(),
  );
}

/**
 * Puts the files in this order. It removes those that it leaves out, with whatever was placed on them, and puts back any
 * that were lately removed.
 */
export function arrangeTemplateFiles(context: Context, edit: TemplateEdit, fileIds: string[]): Promise<void> {
  return changeTemplate(context, edit, async (template, tx) => {
    const back = await takeBack(tx, template.id, fileIds);
    const known = [
      ...template.files,
      ...back.map(({ id, name, storageKey, size, sha256, facts, uploadStorageKey, uploadSize, uploadSha256 }) => ({
        id,
        name,
        storageKey,
        size,
        sha256,
        pageSizes: facts.pageSizes ?? [],
        converted: facts.converted,
        word: facts.word,
        uploadStorageKey,
        uploadSize,
        uploadSha256,
      })),
    ];
    const files = [...new Set(fileIds)].flatMap((id) => known.find((file) => file.id === id) ?? []);
    if (files.length !== fileIds.length) {
      const message = "fileIds must name the template's own files, each once.";
      throw new Refusal('invalid_parameter', message, { param: 'fileIds' });
    }
    if (back.length > 0) assertWithinLimits(files);
    await setTemplateFilesAside(
      context,
      tx,
      template.id,
      template.files.filter((file) => !files.includes(file)),
    );
    const counted = (list: TemplateFile[]): { id: string; pages: number }[] =>
      list.map(({ id, pageSizes }) => ({ id, pages: pageSizes.length }));
    const [before, after] = [counted(template.files), counted(files)];
    return {
      files,
      fields: followFiles(template.fields, before, after),
      boxes: followFiles(template.boxes, before, after),
    };
  });
}

/** A file that stood in for the rows' PDFs may be somebody's own, so it goes rather than become the one that is sent. */
export function setOwnFiles(context: Context, edit: TemplateEdit, ownFiles: boolean): Promise<void> {
  return changeTemplate(context, edit, async (template, tx) => {
    if (!template.ownFiles || ownFiles) return { ownFiles };
    await forgetRemovedFiles(tx, template.id);
    return { ownFiles, files: [], fields: [], boxes: [], hidesTags: false };
  });
}

export function fileIn(files: TemplateFile[], fileId: string): TemplateFile {
  const file = files.find(({ id }) => id === readId(fileId));
  if (!file) throw new Refusal('not_found', 'The template has no such file.');
  return file;
}

export async function findTemplateFile(
  { db }: Context,
  member: MemberCaller,
  templateId: string,
  fileId: string,
): Promise<TemplateFile> {
  return fileIn((await findTemplate(db.query, member, templateId)).files, fileId);
}
