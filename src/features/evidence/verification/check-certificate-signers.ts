import { z } from 'zod';
import { type Check, failed, passed, type SignatureReport } from '../../../pdf/index.js';
import type { Evidence } from './check-evidence.js';

const signedByCertificate = z.object({
  name: z.string(),
  proof: z.object({ certificate: z.object({ sha256: z.string(), field: z.string() }) }),
});

/** The company's word is not enough for a qualified signature: the signer's own must be in the file. */
export function checkCertificateSigners({ signers }: Evidence, signatures: SignatureReport[]): Check[] {
  const named = signers.flatMap((signer) => signedByCertificate.safeParse(signer).data ?? []);
  if (named.length === 0) return [];
  const missing = named.find(
    ({ proof: { certificate } }) =>
      !signatures.some(({ field, signer }) => field === certificate.field && signer?.sha256 === certificate.sha256),
  );
  return [
    missing
      ? failed('own_signatures', `The file lacks the signature that ${missing.name} made with their own certificate.`)
      : passed('own_signatures', 'Everyone who used their own certificate has a signature with it in the file.'),
  ];
}
