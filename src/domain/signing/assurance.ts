import { goesByPhone } from '../envelopes/channels.js';
import type { AssuranceLevel, Signer } from '../envelopes/envelope.js';
import { Refusal } from '../errors.js';
import type { Check, CodeDestination, LevelReason } from './signature.js';

export const IDENTITY_TRIES = 5;

export interface IdentityClaim {
  cpf: string | null;
  birthDate: string | null;
}

export interface Requirements {
  code: boolean;
  cpf: boolean;
  birthDate: boolean;
}

export function requirementsOf(level: AssuranceLevel, envelopeRequiresCpf: boolean): Requirements {
  const advanced = level === 'advanced';
  return { code: advanced, cpf: advanced || (level === 'simple' && envelopeRequiresCpf), birthDate: advanced };
}

export function assertEnoughOffered(
  level: AssuranceLevel,
  envelopeRequiresCpf: boolean,
  offered: IdentityClaim & { code: string | null },
): void {
  if (level === 'qualified') {
    throw new Refusal('assurance_too_weak', 'This signer must sign with their own ICP-Brasil certificate.');
  }
  if (level === 'advanced' && !(offered.code && offered.cpf && offered.birthDate)) {
    throw new Refusal('assurance_too_weak', 'This signer must give code, document_number and birth_date.');
  }
  if (envelopeRequiresCpf && !offered.cpf) {
    throw new Refusal('document_number_required', 'This envelope asks for a CPF.', { param: 'document_number' });
  }
}

/** A code for such a signer that no mail server takes stays in the local outbox, where the sender reads it. */
export function needsCodeByEmail({ requiredLevel, channel }: Pick<Signer, 'requiredLevel' | 'channel'>): boolean {
  return requirementsOf(requiredLevel, false).code && !goesByPhone(channel);
}

export interface Assessment {
  level: AssuranceLevel;
  levelReason: LevelReason | null;
  /** Those of identity only. */
  checks: Check[];
}

/**
 * The level that a signer reached, or null if what they stated contradicts the sender. `code` is where the code that
 * they entered had gone. A birth date has few values, so without a code it is not compared and cannot be guessed.
 */
export function assess(stated: IdentityClaim, known: IdentityClaim, code: CodeDestination | null): Assessment | null {
  const both = (part: keyof IdentityClaim): boolean => stated[part] !== null && known[part] !== null;
  const compared = { cpf: both('cpf'), birthDate: code !== null && both('birthDate') };
  if (compared.cpf && stated.cpf !== known.cpf) return null;
  if (compared.birthDate && stated.birthDate !== known.birthDate) return null;

  const codeCounts = code !== null && code.channel !== 'outbox';
  const checks: Check[] = code ? ['code'] : [];
  if (compared.cpf && codeCounts) checks.push('cpf_matched');
  else if (compared.cpf) checks.push('cpf_stated', 'cpf_agreed');
  else if (stated.cpf) checks.push('cpf_stated');
  if (compared.birthDate) checks.push('birth_date_matched');
  if (!compared.cpf || !compared.birthDate) return { level: 'simple', levelReason: null, checks };
  return codeCounts
    ? { level: 'advanced', levelReason: null, checks }
    : { level: 'simple', levelReason: 'code_in_outbox', checks };
}
