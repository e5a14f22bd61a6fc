import { startsRightToLeft } from './direction.js';
import { printable } from './repertoire.js';
import { type TextStyle, widthOf, wordsOf, wrap } from './text.js';
import { type FaceName, typeface } from './typeface.js';
import type { Box } from './types.js';

type Size = Pick<Box, 'width' | 'height'>;
/** With the size of its box, in points. */
type Answer = Size & { text: string };

/** In points. */
const SMALLEST_SIZE = 6;
const SHRINK_STEP = 0.92;
const LONGEST_UNBROKEN_WORD = 40;
/** A field with no room for one legible letter must still take an answer, or no one could sign. */
const LONGEST_IN_TINY_FIELD = 100;
/** In font sizes. Arabic needs more than Latin, but a pile of accents is given only so much. */
const ROOM = { above: { least: 0.98, most: 1.4 }, below: { least: 0.32, most: 0.75 } };

/** In font sizes. */
export interface LineSpace {
  height: number;
  /** From the top of the line. */
  baseline: number;
}

export interface FittedText {
  lines: string[];
  style: TextStyle;
  space: LineSpace;
}

/** The space that holds all the ink of a line of this text. */
export function lineSpaceFor(text: string, face: FaceName): LineSpace {
  const runs = typeface(face).set(printable(text));
  const room = (side: keyof typeof ROOM): number => {
    const reaches = runs.flatMap(({ font, glyphs }) => glyphs.map((glyph) => glyph[side] / font.unitsPerEm));
    return Math.min(ROOM[side].most, Math.max(ROOM[side].least, ...reaches));
  };
  const baseline = room('above');
  return { height: baseline + room('below'), baseline };
}

/** The whole text, however small that makes it, but never under the smallest size if it fits at that one. */
export function shrinkToFit(text: string, box: Size, largest: number, colour: string): FittedText {
  const space = lineSpaceFor(text, 'regular');
  const style: TextStyle = { face: 'regular', size: 1, colour, rightToLeft: startsRightToLeft(text) };
  // A date or an amount must shrink rather than break. Only a word too long to be read that way is split.
  const unbroken = wordsOf(printable(text)).map(({ word }) => [...word].slice(0, LONGEST_UNBROKEN_WORD).join(''));
  const widest = Math.max(...unbroken.map((word) => widthOf(word, style)));
  style.size = Math.min(largest, box.height / space.height, widest ? (box.width * 0.999) / widest : largest);
  for (;;) {
    const lines = wrap(text, style, box.width);
    // The allowance covers rounding, when one line is exactly as tall as its box.
    if (lines.length * style.size * space.height <= box.height * 1.001) return { lines, style, space };
    style.size = Math.max(style.size * SHRINK_STEP, style.size > SMALLEST_SIZE ? SMALLEST_SIZE : 0);
  }
}

function fitsLegibly(text: string, box: Size): boolean {
  const { style, space } = shrinkToFit(text, box, SMALLEST_SIZE, '#000000');
  if (style.size === SMALLEST_SIZE) return true;
  const isTiny = Math.min(box.width, box.height / space.height) < SMALLEST_SIZE;
  return isTiny && [...text].length <= LONGEST_IN_TINY_FIELD;
}

/** How many of the text's first characters fit, when not all of them do. */
function roomFor({ text, ...box }: Answer): number {
  const characters = [...text];
  let [fitting, tooMany] = [0, characters.length];
  while (tooMany - fitting > 1) {
    const middle = (fitting + tooMany) >> 1;
    if (fitsLegibly(characters.slice(0, middle).join(''), box)) fitting = middle;
    else tooMany = middle;
  }
  return fitting;
}

/** The first answer that cannot be stamped legibly in its box. */
export function firstTooLong({ answers }: { answers: Answer[] }): { index: number; room: number } | null {
  for (const [index, answer] of answers.entries()) {
    if (!fitsLegibly(answer.text, answer)) return { index, room: roomFor(answer) };
  }
  return null;
}
