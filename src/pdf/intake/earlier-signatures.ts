import { bufferOf } from '../document/values.js';
import type { EarlierSignature } from '../sealing-types.js';
import { type FoundSignature, findSignatures } from '../signature/find-signatures.js';
import { checkIntegrity } from '../verify/integrity.js';
import { barsSignatures } from '../verify/locks.js';
import { isEnforced, storedCertificates } from '../verify/revisions.js';
import type { Upload } from './read/open-upload.js';

export interface Signing {
  signatures: EarlierSignature[];
  /** The file is signed, and further signatures would neither break the earlier ones nor go against what they allow. */
  extensible: boolean;
}

export function signingOf(upload: Upload): Signing {
  const { pdf, file, index, tree } = upload;
  const found = findSignatures(pdf);
  const people = found.filter((signature) => !signature.isDocumentTimestamp);
  const isLocked = isEnforced(pdf) || found.some((each) => barsSignatures(pdf, each));
  const isSound = !pdf.isEncrypted && index !== 'broken' && tree.regular;
  return {
    signatures: (people.length > 0 ? people : found).map(({ signerName, signedAt }) => ({
      fileName: file.name,
      signerName,
      signedAt,
    })),
    extensible: found.length > 0 && !isLocked && isSound && areIntact(found, upload),
  };
}

/** A file that was saved again or compressed keeps its signatures, broken. Left in place, they would discredit ours. */
function areIntact(signatures: FoundSignature[], { file, pdf }: Upload): boolean {
  const known = storedCertificates(pdf);
  return signatures.every((signature) =>
    checkIntegrity(bufferOf(file.bytes), signature, known).checks.every(({ result }) => result !== 'failed'),
  );
}
