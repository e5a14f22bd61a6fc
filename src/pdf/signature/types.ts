import type { CaptionedMark } from '../certify/types.js';
import type { SignatureDetails } from '../document/prepared-signature.js';
import type { Handwriting, PlacedMark } from '../draw/types.js';

/** Without a place, the field is invisible. */
export interface BlankField {
  name: string;
  place: Omit<PlacedMark, 'content'> | null;
}

export interface BlankFieldsInput {
  file: Uint8Array;
  fields: BlankField[];
}

export interface FieldSignatureInput {
  file: Uint8Array;
  fieldName: string;
  /** Null for an invisible field. */
  mark: CaptionedMark | null;
  handwritings: Record<string, Handwriting>;
  signature: SignatureDetails;
  /** In a file with no signature yet, it also says that only further signatures may follow. */
  certifiesIfFirst: boolean;
}

export interface SignatureSeriesInput {
  file: Uint8Array;
  /** One without a `fieldName` gets a new field where its mark is. One without a mark is invisible. */
  signatures: { fieldName?: string; mark: CaptionedMark | null; signature: SignatureDetails }[];
  /** In a file with no signature yet, the first also says that only further signatures may follow. */
  certifiesIfFirst?: boolean;
  handwritings: Record<string, Handwriting>;
}

/** Chains are DER, from the signing certificate up. */
export interface LongTermFacts {
  /** The last signature's chain. */
  signer: Uint8Array[];
  /** A chain for each time stamp on that signature or after it. */
  stampers: Uint8Array[][];
  /** The chains of earlier signatures that have no entry in the security store. */
  others: Uint8Array[][];
  hasStore: boolean;
  /** The last signature and the document time stamps after it have theirs. */
  hasEntries: boolean;
  /** Some signature of the file declares an ICP-Brasil policy. */
  declaresIcpBrasil: boolean;
}
