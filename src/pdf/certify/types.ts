import type { PreparedSignature, SignatureDetails } from '../document/prepared-signature.js';
import type { Handwriting, PlacedMark } from '../draw/types.js';
import type { Sheet } from '../sheet/types.js';

export interface CaptionedMark extends PlacedMark {
  /** Written under a signature, inside its box, where there is room. */
  caption?: string[];
}

/** The line along the edge of each of the contract's pages. */
export interface PageLine {
  text: string;
  /** Ends the line. `{page}` and `{pages}` stand for the numbers. */
  pageLabel: string;
}

export interface SheetInput {
  sheet: Sheet;
  handwritings: Record<string, Handwriting>;
  /** The bytes of `evidence.json`. */
  evidence: Uint8Array;
  /** For a JSON attachment that is no evidence file. */
  evidenceName?: string;
  signature: SignatureDetails;
}

export interface CertificationInput extends SheetInput {
  sealed: Uint8Array;
  /** When given, a file with another hash is refused. */
  sealedSha256?: string;
  marks: CaptionedMark[];
  pageLine?: PageLine;
}

export interface PreparedCertification {
  certified: PreparedSignature;
  sheet: PreparedSignature;
}
