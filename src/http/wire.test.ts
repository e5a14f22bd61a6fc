import { expect, test } from 'vitest';
import * as input from '../domain/input/input.js';
import { readShape } from '../domain/input/shape.js';
import { contactShape } from './contact-shape.js';
import { correctionShape } from './correction-shape.js';
import { optional } from './wire.js';

const NO_DATES = [
  '1899-12-30T00:00:00.000Z',
  '30/12/1899',
  '0001-01-01T00:00:00',
  '01/01/0001 00:00:00',
  '0000-00-00',
  '0000-00-00 00:00:00',
  '00/00/0000',
  '00000000',
  '  /  /    ',
  '__/__/____ __:__',
];

test.each(NO_DATES)('%j in an optional date means absent, and in free text is text', (typed) => {
  expect(readShape(correctionShape.birth_date, typed)).toBeNull();
  expect(readShape(optional(input.instantText), typed)).toBeNull();
  expect(readShape(optional(input.message), typed)).toBe(typed.trim());
});

test.each([
  ['document_number', '   .   .   -  '],
  ['document_number', '___.___.___-__'],
  ['phone', '(  )      -    '],
  ['phone', '+55 (__) _____-____'],
  ['email', '\u200e \u200b'],
])('an optional %s of %j means absent', (name, typed) => {
  expect(readShape({ ...correctionShape, ...contactShape }[name], typed)).toBeNull();
});

test.each([
  ['birth_date', '23/  /    ', 'real date'],
  ['birth_date', '1899-12-31', 'real date'],
  ['phone', '(11)      -    ', 'area code'],
])('an optional %s of %j is refused, not dropped', (name, typed, cause) => {
  expect(() => readShape(correctionShape[name], typed)).toThrow(cause);
});
