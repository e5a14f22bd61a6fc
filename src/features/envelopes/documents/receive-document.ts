import { assertWithinTotal } from '../../../domain/envelopes/file-sizes.js';
import { Refusal } from '../../../domain/errors.js';
import { LIMITS } from '../../../domain/limits.js';
import type { Context } from '../../context.js';
import type { NewFile, PendingFiles } from '../core/index.js';
import { groupPictures, receiveAlbum } from './albums.js';
import { READERS } from './formats.js';
import type { Upload } from './upload.js';

/** Null for a PDF, and for anything unknown, which sealing then refuses. */
async function formatOf(context: Context, upload: Upload): Promise<keyof typeof READERS | null> {
  for (const format of Object.keys(READERS) as (keyof typeof READERS)[])
    if (await READERS[format].recognises(context, upload)) return format;
  return null;
}

/** The one place where an upload becomes a PDF. The answer also names the upload, which is kept. */
export async function receiveDocument(context: Context, upload: Upload, pending: PendingFiles): Promise<NewFile> {
  const { name, storageKey, size, sha256 } = upload;
  const format = await formatOf(context, upload);
  if (!format) return { name, storageKey, size, sha256 };
  const { pdf, replacedFonts = [] } = await READERS[format].toPdf(context, upload);
  return {
    name,
    ...pending.add(await context.storage.save(pdf)),
    uploadStorageKey: storageKey,
    uploadSize: size,
    uploadSha256: sha256,
    conversion: { format, replacedFonts },
  };
}

/** One at a time, so that a request takes a single place in the converter's queue. */
export async function receiveDocuments(
  context: Context,
  uploads: Upload[],
  pending: PendingFiles,
  receiveOne = receiveDocument,
): Promise<NewFile[]> {
  const files: NewFile[] = [];
  const groups = groupPictures(uploads);
  if (groups.length > LIMITS.files) {
    const message = `file may be given at most ${LIMITS.files} time(s). Pictures that follow one another count as one.`;
    throw new Refusal('invalid_parameter', message, { param: 'file' });
  }
  for (const group of groups) {
    files.push(
      await (group.length > 1 ? receiveAlbum(context, group, pending) : receiveOne(context, group[0], pending)),
    );
    assertWithinTotal(files);
  }
  return files;
}
