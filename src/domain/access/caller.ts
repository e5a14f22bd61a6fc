import type { Grant, Units } from './permissions.js';

interface Acting {
  workspaceId: string;
  id: string;
  name: string;
}

export interface KeyCaller extends Acting {
  kind: 'api_key';
  createdBy: string;
  test: boolean;
}

export interface ApplicationCaller extends Acting {
  kind: 'application';
}

/** `id` is the user's. A member sees their own envelopes and those of `visibleUnits`. */
export interface MemberCaller extends Acting, Grant {
  kind: 'member';
  isOwner: boolean;
  visibleUnits: Units;
  address: string | null;
}

export interface SignerCaller extends Acting {
  kind: 'signer';
  envelopeId: string;
}

export interface SystemCaller {
  kind: 'system';
}

export const SYSTEM: SystemCaller = { kind: 'system' };

export type Sender = KeyCaller | ApplicationCaller | MemberCaller;
export type Caller = Sender | SignerCaller | SystemCaller;

/** Who did something, as the trail and the audit log record it. */
export interface Actor {
  type: Caller['kind'];
  id: string | null;
  name: string | null;
}

export function actorOf(caller: Caller): Actor {
  if (caller.kind === 'system') return { type: 'system', id: null, name: null };
  return { type: caller.kind, id: caller.id, name: caller.name };
}

/** Where a request came from. The port is unknown behind a proxy that doesn't pass it on. */
export interface Connection {
  address: string;
  port: number | null;
  userAgent: string | null;
  /** The request was passed on, and this is the address of whoever passed it on. */
  relayed?: boolean;
}

/** A connection's address, as the trail records it. */
export interface RecordedAddress {
  address: string;
  /** It may be a proxy's rather than the signer's. */
  address_unverified?: true;
}

export function recordedAddress({ address, relayed }: Connection): RecordedAddress {
  return relayed ? { address, address_unverified: true } : { address };
}
