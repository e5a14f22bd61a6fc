import { Refusal } from '../../../domain/errors.js';
import type { Mark } from '../../../domain/signing/signature.js';
import { firstUnprintable } from '../../../pdf/index.js';

/** What someone signs with is stamped exactly or refused, never stamped with a replacement character. */
export function assertPrintable(text: string, param: string, subject: string = param): void {
  const character = firstUnprintable(text);
  if (character === undefined) return;
  const codePoint = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  const message = `${subject} has the character U+${codePoint}, which cannot be printed.`;
  throw new Refusal('character_not_printable', message, { param, meta: { character } });
}

/** `param` is for marks that the request does not hold, such as those saved in a profile. */
export function assertMarksPrintable(
  marks: Partial<Record<'signature' | 'initials', Mark | null>>,
  param?: string,
): void {
  for (const type of ['signature', 'initials'] as const) {
    const mark = marks[type];
    if (mark?.kind === 'typed') assertPrintable(mark.text, param ?? type, `The typed mark for the ${type}`);
  }
}
