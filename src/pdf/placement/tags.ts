import type { PageView } from '../document/geometry.js';
import type { Box } from '../draw/types.js';
import type { Letter } from './letters.js';
import { type Match, matchesIn, onOneLine, readingsOf } from './reading.js';
import { TAG_KINDS, type TagType } from './tag-kinds.js';
import type { FoundTag } from './types.js';

const TYPES = new Map<string, TagType>(
  (Object.keys(TAG_KINDS) as TagType[]).flatMap((type) => TAG_KINDS[type].names.map((name) => [name, type] as const)),
);

// A narrow cell breaks a tag anywhere, and hyphenates it too.
const BREAK = '(?:-\\n|[ \\n])*';
const spread = (...parts: string[]): string => parts.join(BREAK);
const NAMES = [...TYPES.keys()].map((name) => spread(...name));

const TAG = new RegExp(spread('\\{', '\\{', `(${NAMES.join('|')})`, ':', '(\\d{1,9})', '\\}', '\\}'), 'gi');
const BRACES_IN_TAG = 4;
/** In characters. */
const AROUND_BRACE = 40;

export const withoutTags = (text: string): string => text.replace(TAG, '');

export const mayHoldTags = (characters: string[]): boolean => [...'{:}'].every((one) => characters.includes(one));

/**
 * Reads only around the page's braces, and the whole page if that leaves one unexplained, as when a tag's pieces were
 * drawn far apart. `lettersAt` is given a blank for each character to pass over.
 */
export function tagsAmong(characters: string[], lettersAt: (characters: string[]) => Letter[]): Match[] {
  const near = characters.map(() => '');
  let braces = 0;
  characters.forEach((character, at) => {
    if (character !== '{' && character !== '}') return;
    braces++;
    const end = Math.min(at + AROUND_BRACE, characters.length);
    for (let index = Math.max(0, at - AROUND_BRACE); index < end; index++) near[index] = characters[index] ?? '';
  });
  const read = (some: string[]): Match[] => matchesIn(readingsOf(lettersAt(some)), TAG);
  const found = read(near);
  return found.length * BRACES_IN_TAG >= braces ? found : read(characters);
}

const A4_WIDTH = 595;
const CLEARANCE = 2;
/** What printers leave blank at a page's edge. */
const UNPRINTED = 18;

/** The mark starts where its tag did, level with it, and is narrower where other text follows. */
export function tagAt(match: Match, onPage: Letter[], view: PageView): Omit<FoundTag, 'place'> & { box: Box } {
  const [, name = '', digits] = match.found;
  const type = TYPES.get(name.replace(/\W/g, '').toLowerCase()) as TagType;
  const scale = Math.max(1, Math.min(view.width, view.height) / A4_WIDTH);
  const [fullWidth, fullHeight] = TAG_KINDS[type].size;
  const { box, firstLine } = match;
  const last = firstLine.at(-1) as Letter;
  const upright = last.direction.degrees === 0;
  const lineHeight = Math.min(box.width, box.height);
  const room = upright ? roomFrom(box.x, last, onPage, view) : Number.POSITIVE_INFINITY;
  const width = Math.min(view.width, Math.max(upright ? box.width : 0, Math.min(fullWidth * scale, room)));
  const height = Math.min(view.height, Math.max(fullHeight * scale, 1.2 * lineHeight));
  // Marks are always upright, so one for a tag on its side goes across the tag's middle.
  const x = upright ? box.x : box.x + (box.width - width) / 2;
  const y = box.y + (box.height - height) / 2;
  return {
    type,
    number: Number(digits),
    text: match.found[0].replace(/-\n|\s/g, ''),
    box: { x: within(x, view.width - width), y: within(y, view.height - height), width, height },
  };
}

const within = (value: number, most: number): number => Math.max(0, Math.min(value, most));

function roomFrom(left: number, last: Letter, onPage: Letter[], view: PageView): number {
  const next = onPage
    .filter((letter) => letter.start > last.start && onOneLine(last, letter) && !/[ _]/.test(letter.text))
    .reduce((nearest, { start }) => Math.min(nearest, start), view.width - UNPRINTED);
  return next - CLEARANCE - left;
}
