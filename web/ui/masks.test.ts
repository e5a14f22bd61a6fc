import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isBirthDate, maskCpf, maskDate } from './masks';

const typedInto = (mask, keys) => [...keys].reduce((shown, key) => mask(shown + key), '');

test.each(['52998224725', '529.982.247-25', ' 529 982 247 25\n', 'CPF: 529.982.247–25', '５２９９８２２４７２５'])(
  'the CPF %j reads the same typed or pasted',
  (text) => {
    expect([maskCpf(text), typedInto(maskCpf, text)]).toEqual(['529.982.247-25', '529.982.247-25']);
  },
);

test.each([
  ['23041985', '23/04/1985'],
  ['23/04/1985', '23/04/1985'],
  [' 23.04.1985 ', '23/04/1985'],
  ['3-4-1985', '3/4/1985'],
])('the date %j reads as %s, typed or pasted', (text, masked) => {
  expect([maskDate(text), typedInto(maskDate, text)]).toEqual([masked, masked]);
});

test.each(['1985-04-23', '1985/04/23', '19850423', '\u200e1985-04-23T03:00:00Z'])(
  'a pasted or autofilled %j is turned around',
  (text) => {
    expect(maskDate(text)).toBe('23/04/1985');
  },
);

test.each([maskCpf, maskDate])('backspace always shortens a masked value', (mask) => {
  const typing = fc.stringMatching(/^[\d/. -]{0,16}$/);
  const shortens = (text) => mask(mask(text).slice(0, -1)).length < Math.max(1, mask(text).length);
  fc.assert(fc.property(typing, shortens), { seed: 1 });
});

test('only a real day with a four-digit year is a birth date', () => {
  const dates = ['29/02/1984', '3/4/1985', '29/02/1985', '04/23/1985', '23/04/85', '00/01/1985', '23/04', ''];
  expect(dates.filter(isBirthDate)).toEqual(['29/02/1984', '3/4/1985']);
});
