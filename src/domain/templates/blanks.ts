// A title or a message must still read well when an optional slot or variable is left empty.
import { keyOf, PLACEHOLDER } from './templates.js';

// Text is cut into phrases with each placeholder standing as one character, which no title or message can hold.
const [BLANK, FILLED] = ['\u0001', '\u0002'];
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:Sr|Sra|Dr|Dra|Mr|Mrs|Ms)\.)(?= )/;
const BEFORE_PHRASE = /(?=[,;] | [-–—|·/] )/;
const SEPARATOR = /^ *[,;\-–—|·/] /;
const AMID_WORDS = new RegExp(`[\\p{L}\\d] ${BLANK} \\p{L}[^${BLANK}]*$`, 'u');
const JOINER = '(?:e|ou|com|and|or|with|&)';
const WITH_ITS_WORDS = new RegExp(
  `${BLANK} ${JOINER} (?=${FILLED})|(?: ${JOINER})?(?: \\p{L}+:)? ${BLANK}(?! ${JOINER} ${FILLED})|${BLANK}`,
  'gu',
);

function withoutBlankPhrases(sentence: string): string {
  if (!sentence.includes(BLANK)) return sentence;
  const [, start = '', body = '', end = ''] = sentence.match(/^( *)(.*?)([.!?,;]* *)$/s) ?? [];
  const phrases = body.split(BEFORE_PHRASE);
  const kept = phrases.filter(
    (phrase) => !phrase.includes(BLANK) || phrase.includes(FILLED) || AMID_WORDS.test(phrase),
  );
  const text = kept.join('').replace(WITH_ITS_WORDS, '');
  return text && start + (kept[0] === phrases[0] ? text : text.replace(SEPARATOR, '')) + end;
}

function withoutBlankParts(line: string): string[] {
  if (!line.includes(BLANK)) return [line];
  const isOnlyBlank = (part: string): boolean => part.includes(BLANK) && !part.includes(FILLED);
  const text = line
    .replace(/ ?\([^()]*\)/g, (brackets) => (isOnlyBlank(brackets) ? '' : brackets))
    .split(SENTENCE_END)
    .map(withoutBlankPhrases)
    .join('')
    .trim();
  return text ? [text] : [];
}

/**
 * The pattern without its empty placeholders. Each takes its phrase with it, unless the phrase goes on after it or has
 * a filled one too, or nothing would be left of a title.
 */
export function withoutBlanks(part: 'title' | 'message', pattern: string, isFilled: (key: string) => boolean): string {
  const filled: string[] = [];
  const marked = pattern.replace(PLACEHOLDER, (whole, name: string) => {
    if (!isFilled(keyOf(name))) return BLANK;
    filled.push(whole);
    return FILLED;
  });
  if (!marked.includes(BLANK)) return pattern;
  const lines = marked.split('\n').flatMap(withoutBlankParts);
  const text = lines.join('\n').replace(/\n{3,}/g, '\n\n');
  const bare = part === 'title' && !text ? marked.replace(WITH_ITS_WORDS, '').replace(/[\s:,;.-]+$/, '') : text;
  return bare.replaceAll(FILLED, () => filled.shift() ?? '');
}
