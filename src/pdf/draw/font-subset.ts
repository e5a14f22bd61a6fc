import { createHash } from 'node:crypto';
import type { PdfRef } from '@libpdf/core';
import { dict, pack, packSyntax, type StreamData, stream, text } from '../document/objects.js';
import type { Revision } from '../document/revision.js';
import type { Font, Glyph } from './font.js';

const SYMBOLIC = 4;
const STEM_WIDTH = 80;
const MAPPINGS_PER_SECTION = 100;

interface PackedFont {
  name: string;
  size: number;
  program: StreamData;
  toUnicode: StreamData;
  widths: number[];
}

/** The glyphs of one font that a document uses, numbered from 1 as they are first drawn. */
export class FontSubset {
  private readonly codes = new Map<string, string>();
  private readonly glyphs: Glyph[] = [];
  private packed: PackedFont | undefined;

  constructor(private readonly font: Font) {}

  /** As the hex digits of a PDF string. */
  encode(glyphs: Glyph[]): string {
    let hex = '';
    for (const glyph of glyphs) hex += this.codes.get(glyph.key) ?? this.add(glyph);
    return hex;
  }

  private add(glyph: Glyph): string {
    const code = codeOf(this.glyphs.push(glyph));
    this.codes.set(glyph.key, code);
    this.packed = undefined;
    return code;
  }

  embed(revision: Pick<Revision, 'add'>): PdfRef {
    this.packed ??= this.pack();
    const { name, size, program, toUnicode, widths } = this.packed;
    const file = revision.add(stream({ Length1: size }, program));
    const glyphs = dict({
      Type: 'Font',
      Subtype: 'CIDFontType2',
      BaseFont: name,
      CIDSystemInfo: dict({ Registry: text('Adobe'), Ordering: text('Identity'), Supplement: 0 }),
      FontDescriptor: revision.add(
        dict({ Type: 'FontDescriptor', FontName: name, FontFile2: file, ...this.metrics() }),
      ),
      CIDToGIDMap: 'Identity',
      W: [1, widths],
    });
    return revision.add(
      dict({
        Type: 'Font',
        Subtype: 'Type0',
        BaseFont: name,
        Encoding: 'Identity-H',
        DescendantFonts: [revision.add(glyphs)],
        ToUnicode: revision.add(stream({}, toUnicode)),
      }),
    );
  }

  private scaled(units: number): number {
    return Math.round((units * 1000) / this.font.unitsPerEm);
  }

  private metrics(): Record<string, number | number[]> {
    const { subsetter } = this.font;
    const length = (table: string, offset: number): number => this.scaled(subsetter.table(table).readInt16BE(offset));
    return {
      Flags: SYMBOLIC,
      FontBBox: [36, 38, 40, 42].map((offset) => length('head', offset)),
      ItalicAngle: subsetter.table('post').readInt16BE(4),
      StemV: STEM_WIDTH,
      Ascent: length('hhea', 4),
      Descent: length('hhea', 6),
      CapHeight: length('OS/2', 88),
    };
  }

  private pack(): PackedFont {
    const program = this.font.subsetter.subset(this.glyphs);
    // Viewers cache fonts by name, so different subsets must get different tags.
    const digest = createHash('sha256')
      .update([...this.codes.keys()].join(' '))
      .digest();
    const tag = String.fromCharCode(...digest.subarray(0, 6).map((byte) => 65 + (byte % 26)));
    return {
      name: `${tag}+${this.font.postScriptName}`,
      size: program.length,
      program: pack(program),
      toUnicode: packSyntax(unicodeMap(this.glyphs)),
      widths: this.glyphs.map(({ advance }) => this.scaled(advance)),
    };
  }
}

const codeOf = (number: number): string => number.toString(16).padStart(4, '0');

/** Lets the text be searched, copied and read aloud. */
function unicodeMap(glyphs: Glyph[]): string {
  const utf16 = (character: string): string => Buffer.from(character, 'utf16le').swap16().toString('hex');
  const mappings = glyphs.map(({ character }, index) => `<${codeOf(index + 1)}> <${utf16(character)}>`);
  const sections: string[] = [];
  while (mappings.length > 0) {
    const section = mappings.splice(0, MAPPINGS_PER_SECTION);
    sections.push(`${section.length} beginbfchar`, ...section, 'endbfchar');
  }
  return [
    '/CIDInit /ProcSet findresource begin 12 dict begin begincmap',
    '/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def',
    '/CMapName /Adobe-Identity-UCS def /CMapType 2 def',
    '1 begincodespacerange <0000> <ffff> endcodespacerange',
    ...sections,
    'endcmap CMapName currentdict /CMap defineresource pop end end',
  ].join('\n');
}
