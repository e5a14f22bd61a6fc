import { createRequire } from 'node:module';
import type { Bidi } from 'bidi-js';

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\u0640\u061b\u061f\u200f]/u;

let bidi: Bidi | undefined;

export const hasRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);

/** The direction of text that stands by itself, which is that of its first letter. */
export const startsRightToLeft = (text: string): boolean => hasRightToLeft(text.match(/\p{L}/u)?.[0] ?? '');

/** A sentence of ours may start with an Arabic name, and still runs from the left. */
export function isAllRightToLeft(text: string): boolean {
  return hasRightToLeft(text) && (text.match(/\p{L}/gu)?.every(hasRightToLeft) ?? false);
}

/** The embedding level of each UTF-16 unit, by the Unicode bidirectional algorithm. Odd ones run from the right. */
export function levelsOf(line: string, rightToLeft: boolean): Uint8Array {
  if (!rightToLeft && !hasRightToLeft(line)) return new Uint8Array(line.length);
  bidi ??= (createRequire(import.meta.url)('bidi-js') as () => Bidi)();
  return bidi.getEmbeddingLevels(line, rightToLeft ? 'rtl' : 'ltr').levels;
}

/** Stretches of a line, from the order in which they are read to the order from left to right. */
export function inVisualOrder<Stretch extends { level: number }>(stretches: Stretch[], level = 0): Stretch[] {
  const groups: Stretch[][] = [];
  for (const [index, stretch] of stretches.entries()) {
    const isNested = stretch.level > level && (stretches[index - 1]?.level ?? level) > level;
    if (isNested) groups.at(-1)?.push(stretch);
    else groups.push([stretch]);
  }
  if (level % 2 === 1) groups.reverse();
  return groups.flatMap((group) => (group[0]?.level === level ? group : inVisualOrder(group, level + 1)));
}
