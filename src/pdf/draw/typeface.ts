import { hasRightToLeft, inVisualOrder, isAllRightToLeft, levelsOf } from './direction.js';
import { type Font, font, type Glyph } from './font.js';
import { type FaceName, type FontName, firstUnprintable, fontFor, hasAll, printable } from './repertoire.js';

export type { FaceName };

/** Glyphs of one font, from left to right. */
export interface Run {
  font: Font;
  glyphs: Glyph[];
}

/** Text in one font and one direction. */
interface Stretch {
  text: string;
  fontName: FontName;
  level: number;
}

/** A character with the accents and joiners that follow it. */
export const CLUSTER = /.[\p{M}\u061c\u200c-\u200f]*/gu;
const DEPENDS_ON_NEIGHBOURS = /[\p{M}\p{Cf}]/u;
const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;
const HAN_OR_KANA = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

/** A face, backed by the fonts of the scripts that it lacks. Those are opened only when a text needs them. */
export class Typeface {
  /** Null for a character that needs another font, shaping or reordering. */
  private readonly simpleGlyphs = new Map<string, Glyph | null>();

  constructor(private readonly name: FaceName) {}

  covers(text: string): boolean {
    return firstUnprintable(text) === undefined;
  }

  printable(text: string): string {
    return printable(text);
  }

  /** The width of a line at size 1. */
  measure(line: string): number {
    let units = 0;
    for (const character of line) {
      const glyph = this.simpleGlyph(character);
      if (!glyph) return this.set(line).reduce((sum, run) => sum + widthOfRun(run), 0);
      units += glyph.advance;
    }
    return units / font(this.name).unitsPerEm;
  }

  /** A line as it is drawn, from left to right. */
  set(line: string, rightToLeft?: boolean): Run[] {
    const glyphs = rightToLeft ? undefined : this.simpleLine(line);
    if (glyphs) return [{ font: font(this.name), glyphs }];
    return inVisualOrder(this.stretchesOf(printable(line), rightToLeft ?? isAllRightToLeft(line))).map(runOf);
  }

  private simpleLine(line: string): Glyph[] | undefined {
    const glyphs: Glyph[] = [];
    for (const character of line) {
      const glyph = this.simpleGlyph(character);
      if (!glyph) return undefined;
      glyphs.push(glyph);
    }
    return glyphs;
  }

  private simpleGlyph(character: string): Glyph | null {
    const known = this.simpleGlyphs.get(character);
    if (known !== undefined) return known;
    if (!hasAll(this.name, character)) return null;
    const isSimple = printable(character) === character && !DEPENDS_ON_NEIGHBOURS.test(character);
    const glyph = isSimple ? font(this.name).glyph(character) : null;
    this.simpleGlyphs.set(character, glyph);
    return glyph;
  }

  private stretchesOf(line: string, rightToLeft: boolean): Stretch[] {
    const levels = levelsOf(line, rightToLeft);
    const hanFont = hanFontFor(line);
    const fontOf = (text: string): FontName | undefined =>
      fontFor(text, [HAN_OR_KANA.test(text) ? hanFont : this.name]);
    const stretches: Stretch[] = [];
    for (const { 0: cluster, index } of line.matchAll(CLUSTER)) {
      const level = levels[index] ?? 0;
      // An accent that its letter's font lacks comes from another.
      for (const text of fontOf(cluster) ? [cluster] : cluster) {
        const fontName = fontOf(text) ?? this.name;
        const last = stretches.at(-1);
        if (last?.fontName === fontName && last.level === level) last.text += text;
        else stretches.push({ text, fontName, level });
      }
    }
    return stretches;
  }
}

/** Each language draws some of the characters that they share in its own way. */
function hanFontFor(line: string): FontName {
  if (KANA.test(line)) return 'japanese';
  return /\p{sc=Hangul}/u.test(line) ? 'korean' : 'chinese';
}

function runOf({ text, fontName, level }: Stretch): Run {
  const own = font(fontName);
  const rightToLeft = level % 2 === 1;
  const needsShaping = rightToLeft || hasRightToLeft(text) || DEPENDS_ON_NEIGHBOURS.test(text);
  return {
    font: own,
    glyphs: needsShaping ? own.shape(text, rightToLeft) : Array.from(text, (each) => own.glyph(each)),
  };
}

function widthOfRun({ font: { unitsPerEm }, glyphs }: Run): number {
  return glyphs.reduce((sum, { advance }) => sum + advance, 0) / unitsPerEm;
}

const typefaces: Partial<Record<FaceName, Typeface>> = {};

export function typeface(name: FaceName): Typeface {
  typefaces[name] ??= new Typeface(name);
  return typefaces[name];
}
