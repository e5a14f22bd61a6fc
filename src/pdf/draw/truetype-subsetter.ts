// The library's subsetter parses the whole font again for each document, which costs more than the rest of a
// certification. This one copies the outlines of our own fonts, and writes only the tables that a PDF needs.

const UNCHANGED_TABLES = ['cvt ', 'fpgm', 'prep'];
const FIELD = { headChecksum: 8, locaFormat: 50, metricsCount: 34, glyphCount: 4 };
const COMPONENT = { wordOffsets: 0x01, byOffset: 0x02, scale: 0x08, more: 0x20, twoScales: 0x40, matrix: 0x80 };

/** In `maxp`, for composite glyphs: the most points, contours, parts and levels of nesting. */
const COMPOSITE_LIMITS = { 10: 2000, 12: 200, 28: 64, 30: 8 };

type Bounds = [left: number, bottom: number, right: number, top: number];

/** A glyph made of the font's own, each moved by so much. */
export interface Composition {
  advance: number;
  parts: { id: number; x: number; y: number }[];
}

export class TrueTypeSubsetter {
  private readonly tables = new Map<string, Buffer>();

  constructor(font: Buffer) {
    for (let index = 0; index < font.readUInt16BE(4); index++) {
      const record = 12 + index * 16;
      const start = font.readUInt32BE(record + 8);
      const table = font.subarray(start, start + font.readUInt32BE(record + 12));
      this.tables.set(font.toString('latin1', record, record + 4), table);
    }
  }

  /** A font whose glyphs are .notdef and these, in this order, followed by the parts that they are composed of. */
  subset(wanted: Composition[]): Buffer {
    const glyphs = [0, ...wanted.map((glyph) => this.ownId(glyph) ?? glyph)];
    const outlines: Buffer[] = [];
    for (const glyph of glyphs) {
      outlines.push(
        renumbered(typeof glyph === 'number' ? aligned(this.outline(glyph)) : this.composite(glyph), glyphs),
      );
    }
    const maxp = this.patched('maxp', FIELD.glyphCount, glyphs.length);
    for (const [offset, limit] of Object.entries(COMPOSITE_LIMITS)) maxp.writeUInt16BE(limit, Number(offset));
    const loca = Buffer.alloc((glyphs.length + 1) * 4);
    outlines.forEach((outline, index) => {
      loca.writeUInt32BE(loca.readUInt32BE(index * 4) + outline.length, (index + 1) * 4);
    });
    return assemble({
      ...Object.fromEntries([...this.tables].filter(([tag]) => UNCHANGED_TABLES.includes(tag))),
      glyf: Buffer.concat(outlines),
      head: this.patched('head', FIELD.locaFormat, 1).fill(0, FIELD.headChecksum, FIELD.headChecksum + 4),
      hhea: this.patched('hhea', FIELD.metricsCount, glyphs.length),
      hmtx: Buffer.concat(glyphs.flatMap((glyph) => this.metrics(glyph))),
      loca,
      maxp,
    });
  }

  boundsOf(parts: Composition['parts']): Bounds {
    const corners = parts.flatMap(({ id, x, y }) => {
      const outline = this.outline(id);
      if (outline.length === 0) return [];
      return [2, 6].map((offset) => ({ x: x + outline.readInt16BE(offset), y: y + outline.readInt16BE(offset + 2) }));
    });
    if (corners.length === 0) return [0, 0, 0, 0];
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  }

  table(tag: string): Buffer {
    const table = this.tables.get(tag);
    if (!table) throw new Error(`The font has no ${tag} table.`);
    return table;
  }

  private patched(tag: string, offset: number, value: number): Buffer {
    const copy = Buffer.from(this.table(tag));
    copy.writeUInt16BE(value, offset);
    return copy;
  }

  /** The font's own glyph, when the composition is just that. */
  private ownId({ advance, parts: [part, another] }: Composition): number | undefined {
    if (!part || another || part.x !== 0 || part.y !== 0) return undefined;
    return this.metrics(part.id)[0]?.readUInt16BE() === advance ? part.id : undefined;
  }

  private outline(id: number): Buffer {
    const loca = this.table('loca');
    const long = this.table('head').readUInt16BE(FIELD.locaFormat) === 1;
    const start = (glyph: number): number => (long ? loca.readUInt32BE(glyph * 4) : loca.readUInt16BE(glyph * 2) * 2);
    return this.table('glyf').subarray(start(id), start(id + 1));
  }

  private composite({ parts }: Composition): Buffer {
    const inked = parts.filter(({ id }) => this.outline(id).length > 0);
    if (inked.length === 0) return Buffer.alloc(0);
    const components = inked.flatMap(({ id, x, y }, index) => {
      const more = index < inked.length - 1 ? COMPONENT.more : 0;
      return [COMPONENT.wordOffsets | COMPONENT.byOffset | more, id, x, y];
    });
    return aligned(words(-1, ...this.boundsOf(inked), ...components));
  }

  /** The advance and the left bearing. Glyphs past the last full entry share its advance. */
  private metrics(glyph: number | Composition): Buffer[] {
    if (typeof glyph !== 'number') return [words(glyph.advance, this.boundsOf(glyph.parts)[0])];
    const table = this.table('hmtx');
    const count = this.table('hhea').readUInt16BE(FIELD.metricsCount);
    const offsets = glyph < count ? [glyph * 4, glyph * 4 + 2] : [(count - 1) * 4, count * 4 + (glyph - count) * 2];
    return offsets.map((offset) => table.subarray(offset, offset + 2));
  }
}

const words = (...values: number[]): Buffer => Buffer.from(Uint16Array.from(values).buffer).swap16();

/** Renumbers the parts of a composite glyph, and adds those that `glyphs` lacks. */
function renumbered(outline: Buffer, glyphs: (number | Composition)[]): Buffer {
  let more = outline.length > 0 && outline.readInt16BE(0) < 0;
  for (let offset = 10; more; ) {
    const flags = outline.readUInt16BE(offset);
    const part = outline.readUInt16BE(offset + 2);
    if (!glyphs.includes(part)) glyphs.push(part);
    outline.writeUInt16BE(glyphs.indexOf(part), offset + 2);
    offset += componentLength(flags);
    more = (flags & COMPONENT.more) !== 0;
  }
  return outline;
}

function componentLength(flags: number): number {
  const placement = flags & COMPONENT.wordOffsets ? 8 : 6;
  if (flags & COMPONENT.scale) return placement + 2;
  if (flags & COMPONENT.twoScales) return placement + 4;
  return flags & COMPONENT.matrix ? placement + 8 : placement;
}

/** A copy, padded to whole 32-bit words. */
function aligned(bytes: Buffer): Buffer {
  return Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
}

function checksum(bytes: Buffer): number {
  let sum = 0;
  for (let offset = 0; offset < bytes.length; offset += 4) sum = (sum + bytes.readInt32BE(offset)) | 0;
  return sum >>> 0;
}

function assemble(tables: Record<string, Buffer>): Buffer {
  const entries = Object.entries(tables).sort(([a], [b]) => (a < b ? -1 : 1));
  const directory = Buffer.alloc(12 + entries.length * 16);
  const power = Math.floor(Math.log2(entries.length));
  [1, 0, entries.length, 16 * 2 ** power, power, 16 * (entries.length - 2 ** power)].forEach((value, index) => {
    directory.writeUInt16BE(value, index * 2);
  });
  let offset = directory.length;
  let head = 0;
  const bodies = entries.map(([tag, table], index) => {
    const body = aligned(table);
    const record = 12 + index * 16;
    directory.write(tag, record, 'latin1');
    directory.writeUInt32BE(checksum(body), record + 4);
    directory.writeUInt32BE(offset, record + 8);
    directory.writeUInt32BE(table.length, record + 12);
    if (tag === 'head') head = offset;
    offset += body.length;
    return body;
  });
  const font = Buffer.concat([directory, ...bodies]);
  font.writeUInt32BE((0xb1b0afba - checksum(font)) >>> 0, head + FIELD.headChecksum);
  return font;
}
