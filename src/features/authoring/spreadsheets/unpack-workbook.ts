import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { fromBufferPromise } from 'yauzl';
import { ZipFile } from 'yazl';
import { BULK_LIMITS } from '../../../domain/bulk/sheet.js';
import type { Locale } from '../../../domain/envelopes/envelope.js';
import { unreadable } from './faults.js';

const MAX_PARTS = 5000;
// Formatting dragged to the bottom of a sheet leaves up to a million of these, each costly to parse.
const BLANK_ROW = /<row r=[^>]*?(?:\/>|>(?:<c [^>]*\/>)*<\/row>)/g;

// LibreOffice writes "true" where Excel writes "1", and the library reads these two as false.
const SPELLED_TRUE = /(<(?:\w+:)?(?:row|workbookPr)\s[^<>]*?\b(?:hidden|date1904)=["'])true/g;
// These ids mean "the reader's own currency" unless the file defines them. The library takes that to be dollars.
const IN_REAIS = Object.entries({ 5: '0', 6: '0', 42: '0', 7: '0.00', 8: '0.00', 44: '0.00' })
  .map(([id, digits]) => `<numFmt numFmtId="${id}" formatCode="&quot;R$ &quot;#,##${digits}"/>`)
  .join('');

/** The workbook with its parts inflated here, within a limit that the library which reads it does not have. */
export async function unpackWorkbook(bytes: Buffer, locale: Locale): Promise<Buffer> {
  const zip = await fromBufferPromise(bytes);
  if (zip.entryCount > MAX_PARTS) throw unreadable('too_complex');
  const unpacked = new ZipFile();
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    if (!/\.(xml|rels)$/i.test(entry.fileName)) continue;
    // yauzl stops a part that grows past the size that it declares.
    size += entry.uncompressedSize;
    if (size > BULK_LIMITS.unpackedBytes) throw unreadable('too_complex');
    const part = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(part) !== entry.crc32) throw unreadable('damaged');
    const tidied = tidy(
      entry.fileName,
      part.toString('latin1').replace(SPELLED_TRUE, (_, start: string) => `${start}1`),
      locale,
    );
    unpacked.addBuffer(Buffer.from(tidied, 'latin1'), entry.fileName, { compress: false });
  }
  unpacked.end();
  return buffer(unpacked.outputStream);
}

function tidy(name: string, xml: string, locale: Locale): string {
  if (/worksheets\/[^/]+\.xml$/.test(name)) return addressFirstCells(xml).replace(BLANK_ROW, '');
  if (!name.endsWith('styles.xml') || locale !== 'pt-BR') return xml;
  return xml.replace(/<(\w+:)?styleSheet\b[^>]*[^/]>/, (start) => `${start}<numFmts>${IN_REAIS}</numFmts>`);
}

/** Programs may leave out every cell's address, and the library fails unless the first of a row has one. */
function addressFirstCells(sheet: string): string {
  let number = 0;
  const rowStart = /(<(?:\w+:)?row\b[^>]*>)(\s*<(?:\w+:)?c\b(?![^>]*\sr=))?/g;
  return sheet.replace(rowStart, (_, row: string, cell: string | undefined) => {
    number = Number(row.match(/\sr=["'](\d+)/)?.[1] ?? number + 1);
    return cell ? `${row}${cell} r="A${number}"` : row;
  });
}
