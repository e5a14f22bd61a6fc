import type { CertificateSummary } from '../../pki/certificate.js';

export type CheckName =
  | 'file'
  | 'signature'
  | 'integrity'
  | 'strength'
  | 'timestamp'
  | 'issuer'
  | 'validity'
  | 'revocation'
  | 'later_changes'
  | 'evidence'
  | 'sealed_prefix'
  | 'own_signatures'
  | 'trail'
  | 'test';

export interface Check {
  name: CheckName;
  /** `unproven`: nothing was altered, but who signed or when is not established. */
  result: 'passed' | 'failed' | 'unproven' | 'skipped';
  detail: string;
}

export interface SignatureReport {
  field: string;
  kind: 'signature' | 'certification' | 'document_timestamp';
  signer: CertificateSummary | null;
  /** The signature is intact, and its certificate chains to a pinned root of ICP-Brasil. */
  icpBrasil: boolean;
  /** The same, for gov.br's root. Such a signature is advanced, and never qualified. */
  govBr: boolean;
  /** The identifier of the signature policy that it declares. */
  policy: string | null;
  reason: string | null;
  claimedAt: string | null;
  timestamp: { at: string; authority: string } | null;
  /** The length of the file as it was when signed. */
  signedBytes: number;
  /** The pages on which its stamp lies over words that an earlier signature had signed. */
  overWordsOn: number[];
  checks: Check[];
}

export interface InspectionInput {
  file: Uint8Array;
  /** Certificates to trust, as DER. */
  trusted: Uint8Array[];
  /** Authorities that complete chains, without being trusted for themselves. */
  intermediates?: Uint8Array[];
  /** The SHA-256 fingerprints of roots that are trusted even when only the file has them. */
  icpBrasilRoots?: readonly string[];
  /** The SHA-256 fingerprints of those of `trusted` that are gov.br's. */
  govBrRoots?: readonly string[];
  now: Date;
}

export interface Inspection {
  signatures: SignatureReport[];
  evidence: {
    /** The attachment `evidence.json` as a viewer shows it. */
    shown: Uint8Array | null;
    /** The same, as the first signature to cover it saw it. */
    signed: Uint8Array | null;
    /** It was signed in the file's first revision, so no sealed file comes before it. */
    isSheet: boolean;
  };
}
