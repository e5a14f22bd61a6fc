// Whose marks and answers a signer had been shown when they signed.
import type { EnvelopeState } from '../envelopes/envelope.js';
import { Refusal } from '../errors.js';

/** What a screen says that it showed, in the envelope's order. A signature is never taken back, so this needs no lock. */
export function seenAmong({ signers }: EnvelopeState, claimed: string[]): string[] {
  const signed = signers.filter(({ status }) => status === 'signed').map(({ id }) => id);
  const stranger = claimed.findIndex((id) => !signed.includes(id));
  if (stranger >= 0) {
    const param = `seen_signers[${stranger}]`;
    throw new Refusal('invalid_parameter', `${param} is not the id of someone who has signed this envelope.`, {
      param,
    });
  }
  return signed.filter((id) => claimed.includes(id));
}
