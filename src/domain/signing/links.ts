import type { EnvelopeState, Signer } from '../envelopes/envelope.js';
import type { EnvelopeEvent, EventType } from '../envelopes/events.js';
import { assertNotEnded } from '../envelopes/life-cycle.js';
import { isFinal, isPastDeadline, statusAt } from '../envelopes/statuses.js';
import { Refusal } from '../errors.js';
import { after, DAY } from '../time.js';

export type LinkKind = 'sign' | 'upload' | 'download';

export interface Link {
  tokenHash: string;
  envelopeId: string;
  signerId: string;
  kind: LinkKind;
  createdAt: Date;
  /** Null for a signing link, which follows the envelope's deadline even when that is extended. */
  expiresAt: Date | null;
  replacedAt: Date | null;
}

const LINK_GRANTS: Partial<Record<EventType, LinkKind>> = {
  signer_invited: 'sign',
  signer_reminded: 'sign',
  link_shared: 'sign',
  attachment_rejected: 'upload',
  upload_link_renewed: 'upload',
  upload_link_requested: 'upload',
  upload_link_shared: 'upload',
  download_link_sent: 'download',
};

/** The new link that an event gives its signer. Whoever has yet to sign needs to do that too, and not only to upload. */
export function linkGrantedBy(event: EnvelopeEvent, signers: Signer[]): LinkKind | undefined {
  const kind = LINK_GRANTS[event.type];
  if (kind !== 'upload') return kind;
  return signers.some(({ id, status }) => id === event.signerId && status === 'signed') ? 'upload' : 'sign';
}

/**
 * A resend or a correction means that the earlier links, and any code, may be in the wrong hands. Someone who has signed
 * keeps the link that they signed with, which can sign nothing more and is their way to the receipt.
 */
export function linksEndedBy(event: EnvelopeEvent): 'all' | 'upload' | null {
  if (event.type === 'upload_link_renewed') return 'upload';
  return event.type === 'signer_updated' || (event.type === 'signer_invited' && event.data.resend) ? 'all' : null;
}

export const DOWNLOAD_LINK_LIFETIME = 30 * DAY;

export function linkExpiry(kind: LinkKind, now: Date): Date | null {
  if (kind === 'sign') return null;
  return after(now, kind === 'upload' ? 7 * DAY : DOWNLOAD_LINK_LIFETIME);
}

export interface LinkPowers {
  readDocument: boolean;
  sign: boolean;
  upload: boolean;
  download: boolean;
}

/** What a link allows now. It always shows a signer their receipt; for anyone else, a dead link is a refusal. */
export function powersOf(link: Link, signer: Signer, state: EnvelopeState, now: Date): LinkPowers {
  const hasSigned = signer.status === 'signed';
  if (!hasSigned) assertNotEnded(state, now);
  const alive = link.expiresAt ? now <= link.expiresAt : !isPastDeadline(state.envelope, now);
  if (link.replacedAt || (!alive && !hasSigned)) {
    throw new Refusal('link_replaced', 'This link no longer works. Use the one in the most recent message.');
  }
  return {
    readDocument: alive && link.kind !== 'upload',
    sign: alive && link.kind === 'sign' && !hasSigned,
    upload: alive && link.kind !== 'download' && !isFinal(statusAt(state.envelope, now)),
    download: alive && link.kind !== 'upload' && hasSigned,
  };
}
