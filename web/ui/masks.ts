// Each mask takes whatever was typed or pasted so far. None adds a separator ahead, so backspace is never stuck.
import { visible } from '../../src/domain/input/visible';

export function digitsOf(text: string): string {
  return text.normalize('NFKC').replace(/\D/g, '');
}

export function maskCpf(text: string): string {
  return digitsOf(text)
    .slice(0, 11)
    .replace(/^(\d{3})(\d)/, '$1.$2')
    .replace(/^(.{7})(\d)/, '$1.$2')
    .replace(/^(.{11})(\d)/, '$1-$2');
}

/** Day first. A separator ends a part early, as in `3/4/1985`, and a pasted date with the year first is turned around. */
export function maskDate(text: string): string {
  const dayFirst = visible(text)
    .normalize('NFKC')
    .replace(/^\s*(\d{4})[/.-](\d\d?)[/.-](\d\d?).*/, '$3/$2/$1')
    .replace(/^\s*((?:19|20)\d\d)(0[1-9]|1[0-2])(\d\d)\s*$/, '$3/$2/$1');
  let masked = '';
  for (const character of dayFirst) {
    const parts = masked.split('/');
    const { length } = parts[parts.length - 1] ?? '';
    const inYear = parts.length === 3;
    if (!/\d/.test(character)) masked += length > 0 && !inYear ? '/' : '';
    else if (inYear) masked += length < 4 ? character : '';
    else masked += length < 2 ? character : `/${character}`;
  }
  return masked;
}

export function isBirthDate(masked: string): boolean {
  const [day = 0, month = 0, year = 0] = masked.split('/').map(Number);
  const date = new Date(Date.UTC(year, month - 1, day));
  return year >= 1900 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}
