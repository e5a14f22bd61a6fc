import { isStrong, MIN_RSA_BITS } from './algorithms.js';
import type { Certificate } from './certificate.js';
import { OID } from './oids.js';

const UNDERSTOOD: string[] = [
  OID.basicConstraints,
  OID.keyUsage,
  OID.extendedKeyUsage,
  OID.subjectAltName,
  OID.certificatePolicies,
  OID.crlDistributionPoints,
];

function flawOf({ parsed }: Certificate, issuer: Certificate): string | null {
  const issuerBits = issuer.publicKey.asymmetricKeyDetails?.modulusLength ?? MIN_RSA_BITS;
  if (!isStrong(parsed.signatureAlgorithm) || issuerBits < MIN_RSA_BITS) {
    return 'was issued with an algorithm or a key that is too weak';
  }
  const unknown = parsed.extensions?.find(({ critical, extnID }) => critical && !UNDERSTOOD.includes(extnID));
  return unknown ? `has a restriction that this server cannot check (${unknown.extnID})` : null;
}

/** The first link that can't be relied on although its signature is right. The root is trusted as it is. */
export function flawIn(chain: Certificate[]): { certificate: Certificate; flaw: string } | null {
  for (const [place, certificate] of chain.entries()) {
    const issuer = chain[place + 1];
    const flaw = issuer && flawOf(certificate, issuer);
    if (flaw) return { certificate, flaw };
  }
  return null;
}
