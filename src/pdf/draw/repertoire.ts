// Which characters can be printed, and in which font. No font is opened to tell, so the main thread may ask too.
import { readFileSync } from 'node:fs';

export type FaceName = 'regular' | 'bold' | 'italic' | 'hand';

/** In the order in which they are asked for a character that a face lacks. */
const FALLBACKS = ['regular', 'arabic', 'hebrew', 'chinese', 'japanese', 'korean'] as const;

export type FontName = FaceName | (typeof FALLBACKS)[number];

// The build puts the fonts there, whether this file runs from src/pdf/draw or from dist/server/pdf/draw.
const FOLDER = new URL(import.meta.url.endsWith('.ts') ? '../../../dist/fonts/' : '../../../fonts/', import.meta.url);

// The fonts have letters of further scripts, which would not be set as their readers expect.
const SCRIPTS = 'Latin Greek Cyrillic Han Bopomofo Hiragana Katakana Hangul Arabic Hebrew Common Inherited'.split(' ');
const OF_OUR_SCRIPTS = new RegExp(`[${SCRIPTS.map((script) => `\\p{sc=${script}}`).join('')}]`, 'u');
/** These have no ink, but steer how their neighbours join and which way they run. */
const STEERING = /[\u061c\u200c-\u200f]/;
/** An override shows text in another order than it is stored in, so it is neither obeyed nor passed over. */
const OVERRIDE = /[\u202d\u202e]/;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;
const REPLACEMENT = '\ufffd';

const characterLists: Partial<Record<FontName, Buffer>> = {};

export const readFont = (font: FontName): Buffer => readFileSync(new URL(`${font}.ttf`, FOLDER));

function has(font: FontName, character: string): boolean {
  characterLists[font] ??= readFileSync(new URL(`${font}.characters`, FOLDER));
  const codePoint = character.codePointAt(0) ?? 0;
  return ((characterLists[font][codePoint >> 3] ?? 0) & (1 << (codePoint & 7))) !== 0;
}

export function hasAll(font: FontName, text: string): boolean {
  return [...text].every((character) => STEERING.test(character) || has(font, character));
}

/** The first font that has all of the text. */
export function fontFor(text: string, preferred: FontName[] = []): FontName | undefined {
  return [...preferred, ...FALLBACKS].find((font) => hasAll(font, text));
}

/** Undefined for a character that cannot be printed. */
function printedAs(character: string): string | undefined {
  if (OVERRIDE.test(character)) return undefined;
  if (INVISIBLE.test(character)) return STEERING.test(character) ? character : '';
  if (/\s/.test(character)) return ' ';
  return OF_OUR_SCRIPTS.test(character) && !/\p{Cc}/u.test(character) && fontFor(character) ? character : undefined;
}

/** All but ASCII and the letters of Latin-1, which most text is made of. */
const UNUSUAL = /[^ -~À-ÿ]/gu;

/** The text as one line, with the replacement character for each one that cannot be printed. */
export function printable(text: string): string {
  return text.normalize('NFC').replace(UNUSUAL, (character) => printedAs(character) ?? REPLACEMENT);
}

export function firstUnprintable(text: string): string | undefined {
  const unusual = text.normalize('NFC').match(UNUSUAL);
  return unusual?.find((character) => printedAs(character) === undefined);
}
