import type { CaptionedMark } from '../certify/types.js';
import type { SignatureDetails } from '../document/prepared-signature.js';
import type { Handwriting, Mark } from '../draw/types.js';

/** Without a place, the field is invisible. */
export interface BlankField {
  name: string;
  place: Omit<Mark, 'content'> | null;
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
}
