import type { Handout } from '../../../domain/signing/handouts.js';
import type { SignerCertificate } from '../../../domain/signing/signer-certificate.js';

/** The file is what the signature appended to the sealed file and to the signatures before it. */
export interface QualifiedSignature {
  signerId: string;
  envelopeId: string;
  /** From 0, in the order in which they were appended. */
  position: number;
  fieldName: string;
  certificate: SignerCertificate;
  storageKey: string;
  size: number;
  sha256: string;
}

export interface QualifiedTables {
  qualifiedSignatures: QualifiedSignature;
  /** A signer's latest. It holds their certificate, and so their CPF. */
  preparedSignatures: { signerId: string; id: string; encryptedContent: string; expiresAt: Date };
  handouts: Handout;
}
