import type { PdfStream } from '@libpdf/core';
import { bufferOf, numbersIn } from '../document/values.js';
import { decode } from '../intake/read/inflation.js';

export const FREE = 0;
export const IN_FILE = 1;
export const PACKED = 2;

/** Where an object is: in the file, by offset and generation, or in an object stream, by its number and an index. */
export interface Row {
  number: number;
  kind: number;
  place: number;
  detail: number;
}

export interface Rows {
  rows: Row[];
  /** `loose`: strict validators refuse them. `broken`: viewers do too, and search the file for its objects. */
  state: 'sound' | 'loose' | 'broken';
}

const ROW_LENGTH = 20;
const LAST_GENERATION = 65_535;

export function tableRows(table: string): Rows {
  const rows: Row[] = [];
  let [number, promised, loose, broken] = [0, 0, false, false];
  for (const [text, first, second, use] of table.matchAll(/(?<!\d)(\d+)\s+(\d+)(?:\s+([nf])\s{0,2})?/g)) {
    const [place, detail] = [Number(first), Number(second)];
    if (!use) {
      broken ||= rows.length !== promised;
      [number, promised] = [place, rows.length + detail];
      continue;
    }
    // Some producers count from 1, though they start with the row of object 0.
    if (rows.length === 0 && number === 1 && use === 'f' && detail === LAST_GENERATION) [number, broken] = [0, true];
    loose ||= text.length !== ROW_LENGTH || detail > LAST_GENERATION;
    rows.push({ number: number++, kind: use === 'n' ? IN_FILE : FREE, place, detail });
  }
  return { rows, state: broken || rows.length !== promised ? 'broken' : loose ? 'loose' : 'sound' };
}

export function streamRows(stream: PdfStream): Rows {
  const data = bufferOf(decode(stream));
  const [kindWidth = 0, placeWidth = 0, detailWidth = 0] = numbersIn(stream.get('W'));
  if (Math.min(kindWidth, placeWidth - 1, detailWidth) < 0) return { rows: [], state: 'broken' };
  const ranges = stream.has('Index') ? numbersIn(stream.get('Index')) : [0, ...numbersIn(stream.get('Size'))];
  let at = 0;
  function read(width: number): number {
    let value = 0;
    for (const end = at + width; at < end; at++) value = value * 256 + (data[at] ?? 0);
    return value;
  }
  const rows: Row[] = [];
  for (let range = 0; range < ranges.length; range += 2) {
    const [first = 0, count = 0] = ranges.slice(range, range + 2);
    for (let number = first; number < first + count; number++) {
      if (at + kindWidth + placeWidth + detailWidth > data.length) return { rows, state: 'broken' };
      const kind = kindWidth > 0 ? read(kindWidth) : IN_FILE;
      rows.push({ number, kind: kind > PACKED ? FREE : kind, place: read(placeWidth), detail: read(detailWidth) });
    }
  }
  return { rows, state: 'sound' };
}

export function objectHeaderAt(file: Buffer, offset: number): { number: number; generation: number } | null {
  const header = /^\s*(\d+)\s+(\d+)\s+obj/.exec(file.toString('latin1', offset, offset + 32));
  return header && { number: Number(header[1]), generation: Number(header[2]) };
}

/** A copy of the file that ends with these rows, and no others, as its cross-references. */
export function withRows(file: Buffer, rows: Row[], trailer: string): Buffer {
  const data = Buffer.alloc(rows.length * 9);
  let at = 0;
  for (const { kind, place, detail } of rows) {
    at = data.writeUInt32BE(detail >>> 0, data.writeUInt32BE(place >>> 0, data.writeUInt8(kind, at)));
  }
  const ranges = rows.map(({ number }) => `${number} 1`).join(' ');
  const dictionary = `<< ${trailer} /Type /XRef /Size ${rows.length} /W [1 4 4] /Index [${ranges}] /Length ${data.length} >>`;
  return Buffer.concat([
    file,
    Buffer.from(`\n0 0 obj ${dictionary} stream\n`, 'latin1'),
    data,
    Buffer.from(`\nendstream endobj\nstartxref\n${file.length + 1}\n%%EOF\n`),
  ]);
}
