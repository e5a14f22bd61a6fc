import type { Attachment } from '../../../domain/attachments.js';
import type { Envelope, Signer } from '../../../domain/envelope.js';
import type { EventType } from '../../../domain/events.js';
import type { Field } from '../../../domain/fields.js';
import type { Letterhead } from '../../../domain/letterhead.js';
import type { Link } from '../../../domain/links.js';
import type { OneTimeCode } from '../../../domain/one-time-codes.js';
import type { FieldValues, Mark } from '../../../domain/signature.js';
import type { TrailEntry } from '../../../domain/trail.js';

/** The key is null once the envelope is deleted. The hash stays, so that a copy is still recognised. */
interface KeptFile {
  envelopeId: string;
  storageKey: string | null;
  size: number;
  sha256: string;
}

export interface EnvelopeFile extends KeptFile {
  id: string;
  position: number;
  name: string;
  /** Known once the file was sealed. */
  pages: number | null;
}

export type StoredArtifactKind = 'sealed' | 'certified' | 'sheet';

export interface Artifact extends KeptFile {
  kind: StoredArtifactKind;
  createdAt: Date;
}

/** What a signer put on the document. How they proved who they are is in the trail. */
export interface Signature {
  signerId: string;
  envelopeId: string;
  signature: Mark | null;
  initials: Mark | null;
  fieldValues: FieldValues;
  encryptedStatedCpf: string | null;
}

export interface TrailRow {
  envelopeId: string;
  seq: number;
  type: EventType;
  signerId: string | null;
  hash: string;
  entry: TrailEntry;
}

export interface EnvelopeTables {
  envelopes: Envelope;
  letterheads: Letterhead;
  envelopeFiles: EnvelopeFile;
  artifacts: Artifact;
  signers: Signer;
  fields: Field;
  signatures: Signature;
  signingLinks: Link;
  signingCodes: OneTimeCode;
  attachments: Attachment;
  trailEntries: TrailRow;
}
