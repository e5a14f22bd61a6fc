import extenso from 'extenso';
import { isUnsetDate, readDate } from '../domain/input/dates.js';

export type Filtered = string | { cause: 'ambiguous_amount' | 'not_amount' | 'not_number' | 'not_date' };

interface Amount {
  isNegative: boolean;
  whole: string;
  cents: string;
}

const MAX_DIGITS = 15;
const SIGN_AND_DIGITS = /^(-?) ?(R\$)? ?(-?)([\d., ]+)$/i;
const AMOUNTS = [
  /^(\d+)(?:[.,](\d\d?))?$/,
  /^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d\d?))?$/,
  /^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d\d?))?$/,
  /^([1-9]\d{0,2}(?: \d{3})+)(?:[.,](\d\d?))?$/,
];
const THOUSANDS_OR_DECIMALS = /^[1-9]\d{0,2}[.,]\d{3}$/;

function readAmount(text: string): Amount | Exclude<Filtered, string> {
  const plain = text.replace(/\s+/g, ' ').replace('−', '-').trim();
  const [, before, symbol, after, digits = ''] = plain.match(SIGN_AND_DIGITS) ?? [];
  // After R$, a point can only be for thousands.
  if (THOUSANDS_OR_DECIMALS.test(digits) && !(symbol && digits.includes('.'))) return { cause: 'ambiguous_amount' };
  const [, grouped, cents = ''] = AMOUNTS.map((form) => digits.match(form)).find(Boolean) ?? [];
  const whole = grouped?.replace(/\D/g, '').replace(/^0+(?=\d)/, '');
  if (!whole || whole.length > MAX_DIGITS || (before && after)) return { cause: 'not_amount' };
  return { isNegative: Boolean(before || after) && /[1-9]/.test(digits), whole, cents: cents.padEnd(2, '0') };
}

const ofAmount =
  (write: (amount: Amount) => Filtered) =>
  (text: string): Filtered => {
    const amount = readAmount(text);
    return 'cause' in amount ? amount : write(amount);
  };

const inFigures = ({ isNegative, whole, cents }: Amount): string =>
  `${isNegative ? '-' : ''}R$ ${BigInt(whole).toLocaleString('pt-BR')},${cents}`;

const spelled = (digits: string): string => extenso(digits.replace(/^0(?=\d)/, '')).replaceAll(',', '');

function inWords({ isNegative, whole, cents }: Amount): string {
  const reais = `${spelled(whole)} ${whole === '1' ? 'real' : whole.endsWith('000000') ? 'de reais' : 'reais'}`;
  const centavos = `${spelled(cents)} ${cents === '01' ? 'centavo' : 'centavos'}`;
  const words = cents === '00' ? reais : whole === '0' ? centavos : `${reais} e ${centavos}`;
  return isNegative ? `menos ${words}` : words;
}

function numberInWords(text: string): Filtered {
  const amount = readAmount(text);
  if ('cause' in amount) return amount.cause === 'not_amount' ? { cause: 'not_number' } : amount;
  return amount.cents !== '00' || amount.isNegative ? { cause: 'not_number' } : spelled(amount.whole);
}

/** The day as it is written, whatever time or offset follows it. */
function dateAs(text: string, format: (day: number) => string): Filtered {
  const moment = !isUnsetDate(text) && readDate(text, 'utc')?.moment;
  return moment ? moment.setLocale('pt-BR').toFormat(format(moment.day)) : { cause: 'not_date' };
}

/** `takes` is what a form should ask for. Only a filter that takes text may follow another. */
export const FILTERS = {
  moeda: { also: ['currency', 'money'], takes: 'amount', apply: ofAmount(inFigures) },
  extenso: { also: ['por extenso', 'words', 'in words'], takes: 'amount', apply: ofAmount(inWords) },
  numero_extenso: { also: ['number words', 'number in words'], takes: 'number', apply: numberInWords },
  data: { also: ['date'], takes: 'date', apply: (text: string): Filtered => dateAs(text, () => 'dd/MM/yyyy') },
  data_extenso: {
    also: ['data por extenso', 'long date', 'date long', 'date words', 'date in words'],
    takes: 'date',
    apply: (text: string): Filtered => dateAs(text, (day) => `d${day === 1 ? "'º'" : ''} 'de' MMMM 'de' yyyy`),
  },
  maiusculas: {
    also: ['upper', 'uppercase', 'capitals'],
    takes: 'text',
    apply: (text: string): Filtered => text.toUpperCase(),
  },
} as const;

export type FilterName = keyof typeof FILTERS;

export function applyFilters(text: string, filters: FilterName[]): Filtered {
  return filters.reduce<Filtered>(
    (value, name) => (typeof value === 'string' ? FILTERS[name].apply(value) : value),
    text,
  );
}
