import { folded } from './letters.js';
import { type Match, matchesIn, type Reading } from './reading.js';

export interface Query {
  /** A page that lacks one of these can't contain the text that is sought. */
  needs: string[];
  /** `readings` are the page as drawn and as laid out. */
  find(readings: Reading[]): Match[];
}

/** Scripts with no spaces between words, and Korean, whose particles are written onto the word. */
const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan'];
const LETTER = `(?:(?![${UNSPACED.map((script) => `\\p{scx=${script}}`).join('')}])\\p{L}\\p{M}*)`;
const IN_WORD = `(?:${LETTER}|\\p{N})`;
/** An accent, or the vowel or last consonant of a Korean syllable. */
const REST_OF_CHARACTER = '[\\p{M}\\u1160-\\u11ff]';

const literal = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/**
 * What would make the text part of a longer word: a letter or a digit, a hyphen and a letter ("VICE-PRESIDENTE"), or a
 * point and a digit ("1.2"). An underscore would not, since signature lines are made of them.
 */
function continuations(text: string, hyphen: string): { before: string; after: string } {
  const has = (source: string): boolean => new RegExp(source, 'u').test(text);
  const NEVER = '[]';
  const beforeDigit = has('^\\p{N}') ? `${IN_WORD}|\\p{N}[.,]` : NEVER;
  const afterDigit = has('\\p{N}$') ? `${IN_WORD}|[.,]\\p{N}` : NEVER;
  return {
    before: has(`^${LETTER}`) ? `${IN_WORD}|${LETTER}${hyphen}` : beforeDigit,
    after: `${REST_OF_CHARACTER}|${has(`${LETTER}$`) ? `${IN_WORD}|${hyphen}${LETTER}` : afterDigit}`,
  };
}

/** Whole words, in which case and accents count. A line may break at a space or a hyphen, or hyphenate a word. */
export function anchorQuery(text: string): Query {
  const words = folded(text).split(' ').filter(Boolean);
  const spelled = words
    .map((word) =>
      [...word].reduce((source, character, at, all) => {
        const lineBreak = all[at - 1] === '-' ? '(?: ?\\n)?' : '(?:-\\n)?';
        return source + (at > 0 ? lineBreak : '') + literal(character);
      }, ''),
    )
    .join('[ \\n]+');
  const [acrossLines, onOneLine] = [continuations(words.join(' '), '-(?: ?\\n)?'), continuations(words.join(' '), '-')];
  const whole = new RegExp(`(?<!${acrossLines.before})${spelled}(?!${acrossLines.after})`, 'gu');
  // As laid out, the line before may belong to another column, so its hyphen says nothing.
  const inLongerWord = [acrossLines, onOneLine].map(
    ({ before, after }) => new RegExp(`(?<=${before})${spelled}|${spelled}(?=${after})`, 'gu'),
  );
  return {
    needs: [...words.join('')],
    find(readings) {
      // A word drawn in pieces, out of order, is whole in only one of the readings.
      const parts = inLongerWord.flatMap((pattern, at) => matchesIn(readings.slice(at, at + 1), pattern));
      const starts = new Set(parts.map(({ letters }) => letters[0]));
      return matchesIn(readings, whole).filter(({ letters }) => !starts.has(letters[0]));
    },
  };
}
