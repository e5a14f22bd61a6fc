// Pictures that come together are an album: one file of the envelope, whose kept upload is a ZIP of them all.
import type { Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import { INPUT_FORMATS } from '../../../domain/envelopes/input-formats.js';
import { Refusal } from '../../../domain/errors.js';
import { LIMITS } from '../../../domain/limits.js';
import { firstUnprintable } from '../../../pdf/index.js';
import type { StoredFile } from '../../../platform/storage/index.js';
import type { Context } from '../../context.js';
import type { NewFile, PendingFiles } from '../core/index.js';
import { pictureFormatOf, picturesToPdf } from './pictures.js';
import type { Upload } from './upload.js';

const isPicture = (upload: Upload | undefined): boolean => !!upload && pictureFormatOf(upload) !== undefined;

/** The uploads that make each file. Pictures that follow one another make one. */
export function groupPictures(uploads: Upload[]): [Upload, ...Upload[]][] {
  const groups: [Upload, ...Upload[]][] = [];
  for (const upload of uploads) {
    const last = groups.at(-1);
    if (last && isPicture(last[0]) && isPicture(upload)) last.push(upload);
    else groups.push([upload]);
  }
  return groups;
}

/** There is one caption for each picture, so that none can slip onto its neighbour. */
export function withCaptions(uploads: Upload[], captions: (string | null)[] | null | undefined): Upload[] {
  if (!captions?.length) return uploads;
  const pictures = uploads.filter(isPicture);
  if (captions.length !== pictures.length) {
    const message = `captions has ${captions.length} item(s) for ${pictures.length} picture(s). Give one for each, and null for a picture with none.`;
    throw new Refusal('invalid_parameter', message, { param: 'captions' });
  }
  return uploads.map((upload) => {
    const index = pictures.indexOf(upload);
    const caption = captions[index];
    if (!caption) return upload;
    const character = firstUnprintable(caption);
    if (!character) return { ...upload, caption };
    throw new Refusal(
      'character_not_printable',
      `The caption of "${upload.name}" has "${character}", which cannot be printed.`,
      {
        param: `captions[${index}]`,
        meta: { character, picture: upload.name },
      },
    );
  });
}

function assertAllPictures(uploads: Upload[]): void {
  const other = uploads.find((upload) => !isPicture(upload));
  if (!other) return;
  const message = `"${other.name}" is no JPEG, PNG, WebP or HEIC picture, and only those can be joined into one file.`;
  throw new Refusal('invalid_parameter', message, { param: 'file', meta: { picture: other.name } });
}

export async function receiveAlbum(
  context: Context,
  uploads: Upload[],
  pending: PendingFiles,
  name = `${uploads[0]?.name} (+${uploads.length - 1})`,
): Promise<NewFile> {
  assertAllPictures(uploads);
  if (uploads.length > LIMITS.pictures) {
    throw new Refusal('invalid_parameter', `A file takes at most ${LIMITS.pictures} pictures.`, { param: 'file' });
  }
  const pdf = pending.add(await context.storage.save(await picturesToPdf(context, uploads)));
  const kept = pending.add(await saveZip(context, uploads));
  for (const { storageKey } of uploads) await context.storage.remove(storageKey);
  const pictures = uploads.map(({ name, size, sha256 }) => ({ name, size, sha256 }));
  return {
    name,
    ...pdf,
    uploadStorageKey: kept.storageKey,
    uploadSize: kept.size,
    uploadSha256: kept.sha256,
    conversion: { format: 'album', replacedFonts: [], pictures },
  };
}

/** The entries are named by page, since phones give many photos one name. */
function saveZip({ storage, clock }: Context, uploads: Upload[]): Promise<StoredFile> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on('error', fail);
  for (const [index, upload] of uploads.entries()) {
    const entry = `${String(index + 1).padStart(3, '0')}.${INPUT_FORMATS[pictureFormatOf(upload) ?? 'jpeg'].extension}`;
    zip.addReadStreamLazy(entry, { compress: false, size: upload.size, mtime: clock.now() }, (give) => {
      storage.stream(upload).then((source) => {
        output.once('close', () => source.destroy());
        give(null, source.on('error', fail));
      }, fail);
    });
  }
  output.setMaxListeners(0);
  zip.end();
  return storage.save(output);
}
