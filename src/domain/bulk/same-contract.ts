// What makes two rows the same contract, however their spreadsheets are laid out or formatted.
import { fold } from '../input/fold.js';
import { keyOf } from '../templates/templates.js';
import { dayIn } from './cell-values.js';

export interface Terms {
  names: string[];
  variables: [name: string, text: string][];
  /** Tells the content of the row's own PDF. */
  stamp?: string;
}

export interface Party {
  name: string;
  email?: string | null;
  phone?: string | null;
  cpf?: string | null;
}

const AMOUNT = /^(?:r\$ ?)?(\d+|\d{1,3}(?:\.\d{3})+)(?:,(\d*?)0*)?( ?%)?$/;

/** `R$ 1.500,00` and `1500` are one amount, and `1/3/27` and `2027-03-01` one day. */
function meaningOf(text: string): string {
  const plain = fold(text);
  const [, whole, fraction = '', percent = ''] = plain.match(AMOUNT) ?? [];
  if (whole) return `${whole.replaceAll('.', '')},${fraction}${percent.trim()}`;
  // A day with its time says more than the day.
  return (!plain.includes(':') && dayIn(plain.replace(/^(\d\d?\/\d\d?\/)(\d\d)$/, '$120$2'))) || plain;
}

/** Contacts, CPFs, the title and the message are no part of it. */
export function contractOf({ names, variables, stamp = '' }: Terms): string {
  const texts = variables.map(([name, text]) => `${keyOf(name)}\n${meaningOf(text)}`);
  return JSON.stringify([names.map(fold).sort(), texts.sort(), stamp]);
}

/** A name alone may be a namesake's. */
export function isSameParty(one: Party, other: Party): boolean {
  if (fold(one.name) !== fold(other.name)) return false;
  if (one.cpf && other.cpf) return one.cpf === other.cpf;
  return (['email', 'phone'] as const).some((way) => one[way] && one[way].toLowerCase() === other[way]?.toLowerCase());
}
