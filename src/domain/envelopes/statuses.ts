import { Refusal } from '../errors.js';
import type { Envelope, EnvelopeState, EnvelopeStatus } from './envelope.js';

const TRANSITIONS: Record<EnvelopeStatus, EnvelopeStatus[]> = {
  draft: ['sent', 'canceled'],
  sent: ['partially_signed', 'awaiting_review', 'completed', 'declined', 'canceled', 'expired'],
  partially_signed: ['awaiting_review', 'completed', 'declined', 'canceled', 'expired'],
  awaiting_review: ['completed', 'canceled'],
  completed: [],
  declined: [],
  canceled: [],
  expired: [],
};

/** The statuses in which someone has yet to sign, and so the only ones that a deadline ends. */
export const COLLECTING_STATUSES: EnvelopeStatus[] = ['sent', 'partially_signed'];

export function canBecome(from: EnvelopeStatus, to: EnvelopeStatus): boolean {
  return TRANSITIONS[from].includes(to);
}

export function isFinal(status: EnvelopeStatus): boolean {
  return TRANSITIONS[status].length === 0;
}

/** The envelope of a held installation. No one can sign there, so its deadline ends nothing and can still be extended. */
export function onHold(state: EnvelopeState): EnvelopeState {
  return { ...state, envelope: { ...state.envelope, deadlineWaits: true } };
}

export function isPastDeadline(envelope: Envelope, now: Date): boolean {
  return !envelope.deadlineWaits && envelope.expiresAt !== null && now > envelope.expiresAt;
}

/** The deadline holds from its very instant, before the background job has marked the envelope. */
export function statusAt(envelope: Envelope, now: Date): EnvelopeStatus {
  return COLLECTING_STATUSES.includes(envelope.status) && isPastDeadline(envelope, now) ? 'expired' : envelope.status;
}

export function assertNotClosed(envelope: Envelope, now: Date): void {
  const status = statusAt(envelope, now);
  if (isFinal(status)) throw new Refusal('envelope_closed', `The envelope is ${status} and can no longer change.`);
}

export function moveTo(envelope: Envelope, status: EnvelopeStatus, changes: Partial<Envelope> = {}): Envelope {
  if (!canBecome(envelope.status, status)) {
    throw new Refusal('invalid_state', `An envelope that is ${envelope.status} cannot become ${status}.`);
  }
  return { ...envelope, ...changes, status };
}
