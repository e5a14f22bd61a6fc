import bidiFactory from 'bidi-js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../../../test/support/domain.js';
import { firstTooLong, lineSpaceFor, shrinkToFit } from './fit-text.js';
import { firstUnprintable, printable } from './repertoire.js';
import { widthOf, wrap } from './text.js';
import { typeface } from './typeface.js';

const style = { face: 'regular', size: 10, colour: '#000000' } as const;
const glyphsOf = (text: string, rightToLeft?: boolean) =>
  typeface('regular')
    .set(text, rightToLeft)
    .flatMap(({ glyphs }) => glyphs);
const shapesOf = (text: string) => glyphsOf(text).map(({ parts }) => parts.map(({ id }) => id).join());

const WORDS = [
  'Ação',
  'Иван',
  '李明',
  '「さくら」',
  '김민준',
  'محمد',
  'السلام',
  'שרה',
  '123',
  '(7)',
  '1.500,00',
  'a-b.',
];
const sentences = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 20 }).map((words) => words.join(' '));

test.each([
  ['Ação — “Łukasz” € Ωμέγα Иван 😀 रवि', 'regular'],
  ['直接', 'chinese'],
  ['直接です', 'japanese'],
  ['直接한', 'korean'],
])('%s needs only the %s font', (text, name) => {
  const runs = typeface('regular').set(text);
  expect(runs.map(({ font }) => font.name)).toEqual([name]);
});

test('whatever a text holds, no missing glyph is drawn and every printable character is kept', () => {
  const blocks = [0x20, 0xa0, 0x300, 0x590, 0x600, 0x680, 0x900, 0x1100, 0x2000, 0x2080, 0x3000, 0xfb00, 0xfe00];
  const unit = fc.tuple(fc.constantFrom(...blocks), fc.nat(127)).map(([at, by]) => String.fromCodePoint(at + by));
  const inked = (text: string) => [...text.replace(/[\u061c\u200c-\u200f]/g, '')].sort();
  const property = fc.property(
    fc.string({ unit }),
    fc.constantFrom('regular', 'bold', 'italic', 'hand'),
    (text, face) => {
      const line = printable(text);
      const glyphs = typeface(face)
        .set(line)
        .flatMap((run) => run.glyphs);
      expect(glyphs.flatMap(({ parts }) => parts.map(({ id }) => id))).not.toContain(0);
      expect(
        inked(
          glyphs
            .map(({ character }) => character)
            .join('')
            .normalize('NFD'),
        ),
      ).toEqual(inked(line.normalize('NFD')));
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

test('mixed directions come out in the order of the Unicode algorithm', () => {
  const bidi = bidiFactory();
  const property = fc.property(sentences, fc.boolean(), (text, rightToLeft) => {
    const order = bidi.getReorderedIndices(text, bidi.getEmbeddingLevels(text, rightToLeft ? 'rtl' : 'ltr'));
    expect(glyphsOf(text, rightToLeft).map(({ character }) => character)).toEqual(order.map((index) => text[index]));
  });
  fc.assert(property, SEEDED);
});

test('an Arabic letter takes its joined forms, and brackets face the text that they hold', () => {
  expect(new Set([...shapesOf('ههه'), ...shapesOf('ه')]).size).toBe(4);
  const [left, , right] = shapesOf('(ש)');
  expect([left, right]).toEqual(shapesOf('()'));
});

test('a sentence that starts with an Arabic name still runs from the left', () => {
  expect(glyphsOf('علي assinou.').at(-1).character).toBe('.');
  expect(glyphsOf('علي.')[0].character).toBe('.');
});

test('a line has room for the dots under an Arabic word', () => {
  expect(lineSpaceFor('Ação', 'regular')).toEqual({ height: 1.3, baseline: 0.98 });
  expect(lineSpaceFor('علي', 'regular').height).toBeGreaterThan(1.35);
});

test('Chinese wraps between letters, and keeps punctuation with its word', () => {
  expect(wrap('你好，他说「再见」。', style, 50)).toEqual(['你好，他说', '「再见」。']);
});

test('invisible characters that come with pasted text are no reason to refuse it', () => {
  const pasted = '\u202a+55\u00a011\u202c so\u00adma\u200b';
  expect([firstUnprintable(pasted), printable(pasted)]).toEqual([undefined, '+55 11 soma']);
});

test('an answer is stamped whole inside its box, and at 6 points or more unless it is refused', () => {
  const boxes = fc.record({ width: fc.integer({ min: 6, max: 300 }), height: fc.integer({ min: 10, max: 60 }) });
  const property = fc.property(sentences, boxes, fc.integer({ min: 11, max: 30 }), (text, box, largest) => {
    const { lines, style, space } = shrinkToFit(text, box, largest, '#000000');
    expect(lines.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
    expect(Math.max(...lines.map((line) => widthOf(line, style)))).toBeLessThanOrEqual(box.width + 0.001);
    expect(lines.length * style.size * space.height).toBeLessThanOrEqual(box.height * 1.001);
    expect(style.size >= 6).toBe(firstTooLong({ answers: [{ text, ...box }] }) === null);
  });
  fc.assert(property, { ...SEEDED, numRuns: 150 });
});

test.each(['', ' ', 'Ana'])('"%s" is fitted to a box of no size', (text) => {
  expect(shrinkToFit(text, { width: 0, height: 0 }, 11, '#000000').style.size).toBe(0);
});
