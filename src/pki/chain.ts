import type { BasicConstraints } from 'pkijs';
import type { Certificate } from './certificate.js';
import { OID } from './oids.js';

/** Whether `issuer` may extend a chain that runs from a signer's certificate to `subject`. */
function mayExtend(chain: Certificate[], subject: Certificate, issuer: Certificate): boolean {
  const allowedBelow = issuer.extension<BasicConstraints>(OID.basicConstraints)?.pathLenConstraint;
  if (typeof allowedBelow === 'number' && chain.length - 1 > allowedBelow) return false;
  // Version 1 roots have no extensions with which to say that they are authorities.
  const isAuthority = issuer.isAuthority || (issuer.parsed.version === 0 && issuer.isRoot);
  return isAuthority && !chain.some((each) => each.equals(issuer)) && subject.isIssuedBy(issuer);
}

/** The certificate and its issuers, as far as `pool` has them. Of two that fit, the earlier in the pool is taken. */
export function chainOf(certificate: Certificate, pool: Certificate[]): Certificate[] {
  const chain = [certificate];
  for (const subject of chain) {
    const issuer = subject.isRoot ? undefined : pool.find((candidate) => mayExtend(chain, subject, candidate));
    if (issuer) chain.push(issuer);
  }
  return chain;
}
