import { randomBytes } from 'node:crypto';
import { PDFDocument, StandardFonts } from 'pdf-lib';
import sharp from 'sharp';
import { A4, flateObject, handmadePdf } from '../test/support/sample-pdfs.js';

const CLAUSE = 'As partes ajustam as condições seguintes, que aceitam por si e por seus sucessores';

/** Forty lines of text on each page. */
export async function contract(pages: number): Promise<Buffer> {
  const document = await PDFDocument.create();
  const font = await document.embedFont(StandardFonts.TimesRoman);
  for (let page = 1; page <= pages; page++) {
    const lines = Array.from({ length: 40 }, (_, line) => `${page}.${line + 1} ${CLAUSE}.`);
    document.addPage(A4).drawText(lines.join('\n'), { x: 60, y: 780, size: 11, lineHeight: 16, font });
  }
  return Buffer.from(await document.save());
}

/** Pages of JPEG noise, until there are that many bytes of them. */
export async function scan(bytes = 20e6): Promise<Buffer> {
  const raw = { width: 1240, height: 1754, channels: 1 } as const;
  const jpeg = new Uint8Array(
    await sharp(randomBytes(raw.width * raw.height), { raw })
      .jpeg({ quality: 60 })
      .toBuffer(),
  );
  const document = await PDFDocument.create();
  for (let size = 0; size < bytes; size += jpeg.length) {
    document.addPage(A4).drawImage(await document.embedJpg(jpeg), { width: A4[0], height: A4[1] });
  }
  return Buffer.from(await document.save());
}

/** One page that leads to that many small objects, packed so that the file is small too. */
export async function crowd(objects: number): Promise<Buffer> {
  const document = await PDFDocument.create();
  const { context } = document;
  const refs = Array.from({ length: objects }, (_, number) => context.register(context.obj({ N: number })));
  document.addPage(A4).node.set(context.obj('Crowd'), context.obj(refs));
  return Buffer.from(await document.save({ objectsPerTick: Number.POSITIVE_INFINITY }));
}

/** One page whose drawing, of small squares, inflates to that many bytes. */
export function drawing(bytes: number): Buffer {
  return handmadePdf({ objects: { 4: flateObject(Buffer.alloc(bytes - (bytes % 14), '0 0 9 9 re f \n')) } });
}
