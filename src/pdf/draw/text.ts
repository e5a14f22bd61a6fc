import { hasRightToLeft } from './direction.js';
import { printable } from './repertoire.js';
import { CLUSTER, type FaceName, typeface } from './typeface.js';

export interface TextStyle {
  face: FaceName;
  size: number;
  /** `#rrggbb` */
  colour: string;
  /** The paragraph's direction. Unless it is given, only a line with no other letters runs from the right. */
  rightToLeft?: boolean;
}

/** Chinese and Japanese have no spaces. A line may end before any letter, or the brackets that open on it. */
const BEFORE_IDEOGRAPH = /(?<![\p{Ps}\p{Pi}])(?=[\p{Ps}\p{Pi}]*[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/u;
const BEYOND_ALPHABETS = /[\u2e80-\uffff]/;

export function widthOf(line: string, { face, size }: TextStyle): number {
  return typeface(face).measure(line) * size;
}

/** The pieces between which a line may end, each with what parts it from the one before. */
export function wordsOf(line: string): { word: string; gap: string }[] {
  const spaced = line.split(' ');
  if (!BEYOND_ALPHABETS.test(line)) return spaced.map((word) => ({ word, gap: ' ' }));
  return spaced.flatMap((each) => each.split(BEFORE_IDEOGRAPH).map((word, index) => ({ word, gap: index ? '' : ' ' })));
}

/** Printable lines no wider than `width`. A word is split only when it is wider than a whole line. */
export function wrap(text: string, style: TextStyle, width: number): string[] {
  return text.split(/\r\n?|\n/).flatMap((line) => wrapLine(printable(line), style, width));
}

function wrapLine(whole: string, style: TextStyle, width: number): string[] {
  if (widthOf(whole, style) <= width) return [whole];
  const lines: string[] = [];
  let line = '';
  let used = 0;
  const place = (piece: string, pieceWidth: number, gap: string): void => {
    // An Arabic letter changes the shape of the one that it joins.
    const joins = !gap && hasRightToLeft(piece);
    const needed = joins ? widthOf(line + piece, style) : used + widthOf(gap, style) + pieceWidth;
    if (line && needed <= width) {
      line += gap + piece;
      used = needed;
      return;
    }
    if (line) lines.push(line);
    line = piece;
    used = pieceWidth;
  };
  for (const { word, gap } of wordsOf(whole)) {
    const wordWidth = widthOf(word, style);
    if (wordWidth <= width) place(word, wordWidth, gap);
    else {
      word.match(CLUSTER)?.forEach((piece, index) => {
        place(piece, widthOf(piece, style), index === 0 ? gap : '');
      });
    }
  }
  return [...lines, line];
}

/** One printable line, ending in an ellipsis if it had to be cut. */
export function shorten(text: string, style: TextStyle, width: number): string {
  const whole = printable(text);
  return widthOf(whole, style) <= width ? whole : `${wrapLine(whole, style, width - style.size)[0]}…`;
}
