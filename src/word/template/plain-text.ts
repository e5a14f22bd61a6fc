import { fold } from '../../domain/input/fold.js';
import { TAG_KINDS } from '../../pdf/placement/tag-kinds.js';

const FIELD_STARTS = Object.values(TAG_KINDS).flatMap(({ names }) => names.map((name) => `${name}:`));
/** With the forms that the tag finder reads as the same. */
const OPENING_BRACE = /[{﹛｛︷]/g;
const LOOKALIKE_BRACE = '❴';
/** What XML cannot hold, and what would reorder the text around it. */
const UNPRINTED = /[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;

export const printable = (value: string): string =>
  value
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(UNPRINTED, '')
    .normalize()
    .trim();

/**
 * Fields are found later in the PDF's text, where a value looks like any other. So a brace that could begin a field's
 * tag, by itself or with whatever is printed next, is swapped for one that only looks like it.
 */
export function withoutFieldTags(value: string): string {
  const [first = '', ...afterBraces] = value.split(OPENING_BRACE);
  const braces = value.match(OPENING_BRACE) ?? [];
  const read = afterBraces.map((text) => fold(text).replace(/[\s\p{Pd}\p{Cf}]/gu, ''));
  const mayBeginTag = (at: number): boolean => {
    const nameAt = read[at] === '' && at + 1 < read.length ? at + 1 : at;
    const next = read[nameAt] ?? '';
    return FIELD_STARTS.some(
      (start) => next.startsWith(start) || (nameAt === read.length - 1 && start.startsWith(next)),
    );
  };
  return first + afterBraces.map((text, at) => (mayBeginTag(at) ? LOOKALIKE_BRACE : braces[at]) + text).join('');
}
