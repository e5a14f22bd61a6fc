import { cpf } from 'cpf-cnpj-validator';
import { Refusal } from '../errors.js';

// Its check digits are right, and partners test with it, but the library refuses it on sight.
const IN_ORDER = '12345678909';

export function isCpf(digits: string): boolean {
  return /^\d{11}$/.test(digits) && (cpf.isValid(digits) || digits === IN_ORDER);
}

/** The eleven digits of a CPF, however it was punctuated. The refusal never repeats the number. */
export function readCpf(text: string, param: string): string {
  const digits = text.replace(/[.\s\p{Pd}\p{Cf}]/gu, '');
  if (isCpf(digits)) return digits;
  const message = `${param} is not a valid CPF: it needs 11 digits, with the right check digits.`;
  throw new Refusal('invalid_document_number', message, { param });
}

export function lastFour(digits: string): string {
  return digits.slice(-4);
}
