// A title or a message must still read well when an optional slot or variable is left empty, and still say what its
// author said. So the only words that go with an empty name are its own label, and an "and" that joined it to another.
import { keyOf, PLACEHOLDER } from './templates.js';

// Text is cut into phrases with each placeholder standing as one character, which no title or message can hold.
const [BLANK, FILLED] = ['\u0001', '\u0002'];
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:Sr|Sra|Dr|Dra|Mr|Mrs|Ms)\.)(?= )/;
const BEFORE_PHRASE = /(?=[,;] | [-–—|·/] )/;
const SEPARATOR = /^ *[,;\-–—|·/] /;
const JOINERS = ['e', 'ou', 'com', 'and', 'or', 'with'];
const JOINER = `(?:${JOINERS.join('|')}|&)`;
const JOINED = new RegExp(`${BLANK} ${JOINER} (?=${FILLED})|(?<=${FILLED}) ${JOINER} ${BLANK}`, 'g');
const AFTER_FILLED = new RegExp(`(?<=${FILLED}) [^${BLANK}${FILLED}]*${BLANK}`, 'g');
const LEFT_HANGING = new RegExp(`(?<=[^\\s${FILLED}${BLANK}] )${BLANK}(?! [\\p{L}${FILLED}])`, 'gu');
const WITH_ITS_SPACE = new RegExp(` ${BLANK}|${BLANK} ?`, 'g');

/** Whether a piece of text has an empty placeholder, and says nothing else. */
type IsOnlyBlank = (text: string) => boolean;

const wordsOf = (text: string): string[] => keyOf(text).match(/[\p{L}\d]+/gu) ?? [];

function withoutBlankPhrases(sentence: string, isOnlyBlank: IsOnlyBlank): string {
  if (!sentence.includes(BLANK)) return sentence;
  const [, start = '', body = '', end = ''] = sentence.match(/^( *)(.*?)([.!?,;]* *)$/s) ?? [];
  const phrases = body.split(BEFORE_PHRASE);
  const kept = phrases.filter((phrase) => !isOnlyBlank(phrase));
  const text = kept
    .join('')
    .replace(JOINED, '')
    .replace(AFTER_FILLED, (tail) => (tail.includes(':') && isOnlyBlank(tail) ? '' : tail));
  return text && start + (kept[0] === phrases[0] ? text : text.replace(SEPARATOR, '')) + end;
}

function withoutBlankParts(line: string, isOnlyBlank: IsOnlyBlank): string[] {
  if (!line.includes(BLANK)) return [line];
  const text = line
    .replace(/ ?\([^()]*\)/g, (brackets) => (isOnlyBlank(brackets) ? '' : brackets))
    .split(SENTENCE_END)
    .map((sentence) => withoutBlankPhrases(sentence, isOnlyBlank))
    .join('')
    .trim();
  return text ? [text] : [];
}

/** The pattern without its empty placeholders. Where a message's words lead up to one, a dash shows that it is empty. */
export function withoutBlanks(part: 'title' | 'message', pattern: string, isFilled: (key: string) => boolean): string {
  const filled: string[] = [];
  const labelWords = [...JOINERS];
  const marked = pattern.replace(PLACEHOLDER, (whole, name: string) => {
    const hasText = isFilled(keyOf(name));
    if (hasText) filled.push(whole);
    else labelWords.push(...wordsOf(name));
    return hasText ? FILLED : BLANK;
  });
  if (!marked.includes(BLANK)) return pattern;
  const isOnlyBlank: IsOnlyBlank = (text) =>
    text.includes(BLANK) && !text.includes(FILLED) && wordsOf(text).every((word) => labelWords.includes(word));
  const lines = marked.split('\n').flatMap((line) => withoutBlankParts(line, isOnlyBlank));
  const text = lines.join('\n').replace(/\n{3,}/g, '\n\n');
  // A title that is only a label keeps it.
  const shown = part === 'title' ? (text || marked).replaceAll(`: ${BLANK}`, '') : text.replace(LEFT_HANGING, '—');
  return shown.replace(WITH_ITS_SPACE, '').replaceAll(FILLED, () => filled.shift() ?? '');
}
