import { isShortKey, isStrong } from './algorithms.js';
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

const isWeaklyIssued = ({ parsed }: Certificate, issuer: Certificate | undefined): boolean =>
  issuer !== undefined && (!isStrong(parsed.signatureAlgorithm) || isShortKey(issuer.publicKey));

export const weakLinkIn = (chain: Certificate[]): Certificate | undefined =>
  chain.find((certificate, place) => isWeaklyIssued(certificate, chain[place + 1]));

function flawOf(certificate: Certificate, issuer: Certificate): string | null {
  if (isWeaklyIssued(certificate, issuer)) return 'was issued with an algorithm or a key that is too weak';
  const unknown = certificate.parsed.extensions?.find(
    ({ critical, extnID }) => critical && !UNDERSTOOD.includes(extnID),
  );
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
