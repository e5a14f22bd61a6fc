import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyFilters } from './filters.js';

const SEEDED = { seed: 22, numRuns: 1000 };
// Groups of noughts and ones are where the grammar changes.
const group = fc.oneof(fc.constantFrom(0, 0, 1, 100), fc.integer({ min: 0, max: 999 }));
const amounts = fc
  .tuple(fc.array(group, { minLength: 1, maxLength: 5 }), fc.oneof(fc.constant(0), fc.integer({ min: 0, max: 99 })))
  .map(([groups, cents]) => ({
    whole: groups.reduce((sum, one) => sum * 1000n + BigInt(one), 0n),
    cents: String(cents).padStart(2, '0'),
  }));

const series = (words: string, first: number, step: number) =>
  words.split(' ').map((word, at) => [word, BigInt(first + at * step)] as const);
const WORTH = new Map([
  ...series('zero um dois três quatro cinco seis sete oito nove dez onze doze treze quatorze quinze', 0, 1),
  ...series('dezesseis dezessete dezoito dezenove', 16, 1),
  ...series('vinte trinta quarenta cinquenta sessenta setenta oitenta noventa cem', 20, 10),
  ...series('cento duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos', 100, 100),
]);
const SCALES = { mil: 3n, milh: 6n, bilh: 9n, trilh: 12n };

function centsIn(words: string) {
  let [total, pending] = [0n, 0n];
  for (const word of words.split(' ').filter((one) => one !== 'e' && one !== 'de')) {
    const scale = SCALES[word.replace(/ão|ões/, '')];
    if (scale) total += (pending || 1n) * 10n ** scale * 100n;
    else if (/^rea(l|is)$/.test(word)) total += pending * 100n;
    else if (/^centavos?$/.test(word)) total += pending;
    if (/ão$|^real$|^centavo$/.test(word)) expect(pending).toBe(1n);
    pending = scale || /^(rea|centav)/.test(word) ? 0n : pending + (WORTH.get(word) as bigint);
  }
  return total;
}

test('an amount prints the same however it is written', () => {
  fc.assert(
    fc.property(amounts, ({ whole, cents }) => {
      const grouped = (mark: string) => String(whole).replace(/\B(?=(\d{3})+$)/g, mark);
      const printed = `R$ ${grouped('.')},${cents}`;
      const forms = [
        printed,
        `${whole},${cents}`,
        `${whole}.${cents}`,
        `${grouped(',')}.${cents}`,
        `${grouped('\u00a0')},${cents}`,
      ];
      for (const form of forms) expect(applyFilters(form, ['moeda'])).toBe(printed);
    }),
    SEEDED,
  );
});

test('an amount in words reads back as that amount', () => {
  fc.assert(
    fc.property(amounts, ({ whole, cents }) => {
      expect(centsIn(applyFilters(`${whole},${cents}`, ['extenso']) as string)).toBe(BigInt(whole + cents));
    }),
    SEEDED,
  );
});

test.each([
  ['2500', 'extenso', 'dois mil e quinhentos reais'],
  ['1234,56', 'extenso', 'mil duzentos e trinta e quatro reais e cinquenta e seis centavos'],
  ['1', 'extenso', 'um real'],
  ['0', 'extenso', 'zero reais'],
  ['0,01', 'extenso', 'um centavo'],
  ['1.5', 'extenso', 'um real e cinquenta centavos'],
  ['1.000.000', 'extenso', 'um milhão de reais'],
  ['2000100', 'extenso', 'dois milhões e cem reais'],
  ['1500000', 'extenso', 'um milhão e quinhentos mil reais'],
  ['101000', 'extenso', 'cento e um mil reais'],
  ['-3', 'extenso', 'menos três reais'],
  ['R$ 2.500', 'moeda', 'R$ 2.500,00'],
  ['R$ -0,5', 'moeda', '-R$ 0,50'],
  ['30', 'numero_extenso', 'trinta'],
  ['2027-03-01T23:30:00-03:00', 'data', '01/03/2027'],
  ['1/3/2027', 'data_extenso', '1º de março de 2027'],
  ['2027-12-21', 'data_extenso', '21 de dezembro de 2027'],
  ['João', 'maiusculas', 'JOÃO'],
] as const)('%s | %s gives %s', (value, filter, printed) => {
  expect(applyFilters(value, [filter])).toBe(printed);
});

test.each([
  ['2.500', 'moeda', 'ambiguous_amount'],
  ['2,500', 'extenso', 'ambiguous_amount'],
  ['R$ 2,500', 'moeda', 'ambiguous_amount'],
  ['2500,123', 'moeda', 'not_amount'],
  ['25.00,00', 'moeda', 'not_amount'],
  ['US$ 25', 'moeda', 'not_amount'],
  ['1e21', 'moeda', 'not_amount'],
  ['2,5', 'numero_extenso', 'not_number'],
  ['31/02/2027', 'data', 'not_date'],
  ['01/03/27', 'data', 'not_date'],
  ['1899-12-30', 'data', 'not_date'],
] as const)('%s | %s is refused as %s', (value, filter, cause) => {
  expect(applyFilters(value, [filter])).toEqual({ cause });
});
