import type { PictureFormat } from '../../../domain/envelopes/input-formats.js';
import { Refusal } from '../../../domain/errors.js';
import { LIMITS } from '../../../domain/limits.js';
import type { PicturePage } from '../../../pdf/index.js';
import { callerLeft, withMemory } from '../../../platform/admission/index.js';
import { decodeHeic, findHeicConverter, HEIC_INSTALL_LINE } from '../../../platform/heic.js';
import { type PictureFault, type PrintablePicture, printablePicture } from '../../../platform/printable-picture.js';
import type { Context } from '../../context.js';
import { withPdfMemory } from '../../upkeep/index.js';
import type { FormatReader, Upload } from './upload.js';

const MIB = 1024 * 1024;
/** A page of nothing but noise takes less. */
const MOST_BYTES_A_PAGE = 4 * MIB;

/** How each format starts, with a character for each byte. */
const OPENINGS: Record<PictureFormat, RegExp> = {
  jpeg: /^\xff\xd8\xff/,
  png: /^\x89PNG\r\n/,
  webp: /^RIFF.{4}WEBP/s,
  // The brand is the main one, or one of those that the file says it is compatible with.
  heic: /^.{4}ftyp(.{4}){0,8}hei[cxms]/s,
};

export function pictureFormatOf({ head }: Upload): PictureFormat | undefined {
  const opening = head.toString('latin1', 0, 64);
  return (Object.keys(OPENINGS) as PictureFormat[]).find((format) => OPENINGS[format].test(opening));
}

export function pictureFormat(format: PictureFormat): FormatReader {
  return {
    recognises: (_, upload) => pictureFormatOf(upload) === format,
    toPdf: async (context, upload) => ({ pdf: await picturesToPdf(context, [upload]) }),
  };
}

/** One page each. They are decoded one at a time, and only their shrunken copies stay in memory. */
export function picturesToPdf(context: Context, uploads: Upload[]): Promise<Uint8Array> {
  return withMemory(Math.min(LIMITS.fileBytes, uploads.length * MOST_BYTES_A_PAGE), async () => {
    const pictures: PicturePage[] = [];
    let size = 0;
    for (const upload of uploads) {
      callerLeft()?.throwIfAborted();
      const picture = await printable(context, upload);
      if (typeof picture === 'string') throw refusalOf(upload, picture);
      size += picture.jpeg.length;
      if (size > LIMITS.fileBytes) throw tooManyBytes();
      pictures.push({ ...picture, caption: upload.caption ?? null });
    }
    return withPdfMemory(size, () => context.pdf.run('picturePages', async () => ({ pictures })));
  });
}

async function printable({ storage }: Context, upload: Upload): Promise<PrintablePicture | PictureFault> {
  if (pictureFormatOf(upload) !== 'heic') {
    return withMemory(upload.size, async () => printablePicture(await storage.read(upload), { isUpright: false }));
  }
  const program = await findHeicConverter();
  if (!program) {
    const message = `"${upload.name}" is a HEIC picture, which needs heif-convert, and this server lacks it. Send a JPEG, or have the operator run: ${HEIC_INSTALL_LINE}`;
    const meta = { install: HEIC_INSTALL_LINE, picture: upload.name };
    throw new Refusal('converter_unavailable', message, { param: 'file', meta });
  }
  const decoded = await decodeHeic(program, () => storage.read(upload));
  return typeof decoded === 'string' ? decoded : printablePicture(decoded, { isUpright: true });
}

function refusalOf({ name }: Upload, cause: PictureFault): Refusal {
  const why = cause === 'too_large' ? 'has too many pixels to convert. Send a smaller copy' : 'is damaged or cut short';
  return new Refusal('conversion_failed', `"${name}" ${why}.`, { param: 'file', meta: { picture: name, cause } });
}

function tooManyBytes(): Refusal {
  const message = `As one PDF, these pictures have more than ${LIMITS.fileBytes / MIB} MiB. Send fewer.`;
  return new Refusal('file_too_large', message, { param: 'file' });
}
