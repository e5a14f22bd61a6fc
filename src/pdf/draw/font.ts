import * as harfbuzz from 'harfbuzzjs';
import { type FontName, readFont } from './repertoire.js';
import { type Composition, TrueTypeSubsetter } from './truetype-subsetter.js';

/** What is drawn for exactly one character, so that any viewer can give the text back. Lengths are in font units. */
export interface Glyph extends Composition {
  character: string;
  /** The same for glyphs that look and read the same. */
  key: string;
  /** How far the ink goes above and below the baseline. */
  above: number;
  below: number;
}

type Shaped = ReturnType<harfbuzz.Buffer['getGlyphInfosAndPositions']>;

const POSTSCRIPT_NAME = 6;
// Kerning and ligatures are turned off. Unshaped text has neither, and a word must have the same width whether or not
// its line is shaped.
const PLAIN = ['kern', 'liga', 'calt'].map((tag) => new harfbuzz.Feature(tag, 0));

/** One font file. */
export class Font {
  readonly postScriptName: string;
  readonly unitsPerEm: number;
  readonly subsetter: TrueTypeSubsetter;
  private readonly shaper: harfbuzz.Font;
  private readonly buffer = new harfbuzz.Buffer();
  private readonly glyphs = new Map<string, Glyph>();

  constructor(readonly name: FontName) {
    const bytes = readFont(name);
    const face = new harfbuzz.Face(new harfbuzz.Blob(bytes));
    this.postScriptName = face.getName(POSTSCRIPT_NAME, 'en');
    this.unitsPerEm = face.upem;
    this.shaper = new harfbuzz.Font(face);
    this.subsetter = new TrueTypeSubsetter(bytes);
  }

  /** A character of this font that looks the same whatever is beside it. */
  glyph(character: string): Glyph {
    const known = this.glyphs.get(character);
    if (known) return known;
    const id = this.shaper.nominalGlyph(character.codePointAt(0) ?? 0);
    if (!id) throw new Error(`The font ${this.postScriptName} has no "${character}".`);
    const glyph = this.compose(character, this.shaper.glyphHAdvance(id), [{ id, x: 0, y: 0 }]);
    this.glyphs.set(character, glyph);
    return glyph;
  }

  /** Joins letters and places accents. The glyphs come from left to right. */
  shape(text: string, rightToLeft: boolean): Glyph[] {
    const { buffer } = this;
    buffer.reset();
    buffer.addText(text);
    buffer.setDirection(rightToLeft ? harfbuzz.Direction.RTL : harfbuzz.Direction.LTR);
    buffer.setFlags(harfbuzz.BufferFlag.REMOVE_DEFAULT_IGNORABLES);
    buffer.guessSegmentProperties();
    harfbuzz.shape(this.shaper, buffer, this.name === 'arabic' ? [] : PLAIN);
    const clusters = new Map<number, Shaped>();
    for (const shaped of buffer.getGlyphInfosAndPositions()) {
      clusters.set(shaped.cluster, [...(clusters.get(shaped.cluster) ?? []), shaped]);
    }
    const starts = [...clusters.keys()];
    return [...clusters].flatMap(([start, shaped], index) => {
      const characters = [...text.slice(start, starts[index + (rightToLeft ? -1 : 1)])];
      return this.shareOut(shaped, rightToLeft ? characters.reverse() : characters);
    });
  }

  /**
   * A letter with its dots and vowels, or a ligature. The leftmost character draws it all, and each takes a share of
   * the width, since viewers reorder or drop characters that are in one glyph or in one place.
   */
  private shareOut(shaped: Shaped, characters: string[]): Glyph[] {
    let width = 0;
    const parts = shaped.map(({ codepoint: id, xAdvance = 0, xOffset = 0, yOffset = 0 }) => {
      width += xAdvance;
      return { id, x: width - xAdvance + xOffset, y: yOffset };
    });
    const edge = (index: number): number => Math.round((Math.max(0, width) * index) / characters.length);
    return characters.map((character, index) =>
      this.compose(character, edge(index + 1) - edge(index), index ? [] : parts),
    );
  }

  private compose(character: string, advance: number, parts: Composition['parts']): Glyph {
    const [, bottom, , top] = this.subsetter.boundsOf(parts);
    const key = [character, advance, ...parts.flatMap(({ id, x, y }) => [id, x, y])].join();
    return { character, key, advance, parts, above: top, below: -bottom };
  }
}

const loaded: Partial<Record<FontName, Font>> = {};

/** Read on first use, and kept for the life of the thread. */
export function font(name: FontName): Font {
  loaded[name] ??= new Font(name);
  return loaded[name];
}
