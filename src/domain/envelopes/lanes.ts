import type { EnvelopeState, Signer } from './envelope.js';

/** Those who may sign now: everyone who hasn't, or in a sequence only the lowest unfinished lane. */
export function signersInTurn({ envelope, signers }: EnvelopeState): Signer[] {
  const waiting = signers.filter(isWaiting);
  if (envelope.signingOrder === 'parallel') return waiting;
  const lane = Math.min(...waiting.map((signer) => signer.routingOrder));
  return waiting.filter((signer) => signer.routingOrder === lane);
}

export function isWaiting(signer: Signer): boolean {
  return signer.status === 'pending' || signer.status === 'viewed';
}
