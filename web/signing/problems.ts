import { isCpf } from '../../src/domain/input/cpf';
import { digitsOf, isBirthDate } from '../ui/masks';
import type { KeyOf } from '../ui/text';
import type { Signing } from './api';
import { oneLine, type Statement } from './entries';
import type { useStepText } from './steps/messages';

export const CODE_LENGTH = 6;

export type Problem = Extract<KeyOf<typeof useStepText>, `problems.${string}`>;

/** For each part of the statement that can't be sent as it is, the key of the message that says why. */
export type Problems = Partial<Record<keyof Statement, Problem>>;

export function cpfProblems({ cpf: typed }: Statement): Problems {
  if (isCpf(digitsOf(typed))) return {};
  return { cpf: typed ? 'problems.cpfInvalid' : 'problems.cpfMissing' };
}

export function identityProblems(statement: Statement): Problems {
  return {
    ...(statement.code.length === CODE_LENGTH ? {} : { code: 'problems.code' }),
    ...cpfProblems(statement),
    ...(isBirthDate(statement.birthDate) ? {} : { birthDate: 'problems.birthDate' }),
  };
}

export function confirmationProblems({ requires }: Signing, statement: Statement): Problems {
  return {
    ...(oneLine(statement.name) ? {} : { name: 'problems.name' }),
    ...(requires.document_number ? cpfProblems(statement) : {}),
    ...(statement.consent ? {} : { consent: 'problems.consent' }),
  };
}

export function hasNone(problems: Problems): boolean {
  return Object.keys(problems).length === 0;
}
