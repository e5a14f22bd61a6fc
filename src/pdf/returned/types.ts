import type { Box } from '../draw/types.js';

export interface ReturnedFileInput {
  handedOut: Uint8Array;
  returned: Uint8Array;
  /** The blank signature field that was made for this signer. They may sign in it, or in a new one. */
  reservedField: string;
}

export type ReturnFault =
  /** It does not start with the bytes that were handed out: another file, or this one saved anew. */
  | 'other_document'
  | 'not_signed'
  /** More than one signature or document time stamp was added. */
  | 'several_signatures'
  | 'broken_signature'
  /** MD5, SHA-1 or a short key. */
  | 'weak_signature'
  /** It states a time at which its certificate was not valid. Found later, once the chain is known. */
  | 'wrong_time'
  /** Something was changed or added that signing does not need. */
  | 'altered'
  /** The signature forbids those that must follow it. */
  | 'locked'
  | 'stamp_covers_text'
  /** It lies over, or was made in, a field that is not this signer's. */
  | 'stamp_covers_field';

export interface ReturnRefusal {
  fault: ReturnFault;
  /** What was found, in English, for logs and programs. */
  detail: string;
  /** Where the stamp is, for the faults that are about it. */
  page: number | null;
}

export interface ReturnedSignature {
  field: string;
  /** In fractions of the page as shown. Null for a signature that shows nothing. */
  place: (Box & { page: number }) | null;
  /** DER: the signer's first, then the others that the signature carries. Nothing is known yet of their trust. */
  certificates: Uint8Array[];
  subFilter: string;
  /** As Node names it, such as `sha256`. */
  digest: string;
  /** The identifier of the signature policy that it declares. */
  policy: string | null;
  claimedAt: string | null;
}

export type ReturnVerdict = ReturnRefusal | { fault: null; signature: ReturnedSignature };
