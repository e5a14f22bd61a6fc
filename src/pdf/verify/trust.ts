import type { Certificate } from '../../pki/certificate.js';
import { chainOf } from '../../pki/chain.js';
import { weakLinkIn } from '../../pki/chain-flaws.js';
import { OID } from '../../pki/oids.js';
import { type RevocationStatus, statusInOcsp } from '../../pki/revocation.js';
import { statusInCrl } from '../../pki/revocation-list.js';
import type { Timestamp } from '../../pki/timestamp.js';
import { passed, skipped, unproven } from './check.js';
import type { Check } from './types.js';

/** Everything that certificates are judged by. Nothing is fetched. */
export interface TrustBasis {
  anchors: Certificate[];
  icpBrasilRoots: readonly string[];
  govBrRoots: readonly string[];
  /** Every certificate in the file, and the stored intermediates. */
  pool: Certificate[];
  crl: Uint8Array[];
  ocsp: Uint8Array[];
  now: Date;
}

export interface SigningTime {
  at: Date;
  /** A trusted time stamp shows that the signature existed by then. */
  proven: boolean;
}

const day = (date: Date): string => date.toISOString().slice(0, 10);

function pathToAnchor(
  certificate: Certificate,
  { anchors, pool }: TrustBasis,
): { path: Certificate[]; found: boolean } {
  const chain = chainOf(certificate, [...anchors, ...pool]);
  const end = chain.findIndex((each) => anchors.some((anchor) => anchor.equals(each)));
  return end < 0 ? { path: chain, found: false } : { path: chain.slice(0, end + 1), found: true };
}

export function chainsTo(roots: readonly string[], certificate: Certificate, { anchors, pool }: TrustBasis): boolean {
  return chainOf(certificate, [...anchors, ...pool]).some(({ summary }) => roots.includes(summary.sha256));
}

function checkIssuer(path: Certificate[], found: boolean, { icpBrasilRoots, govBrRoots }: TrustBasis): Check {
  const top = path.at(-1)?.summary;
  const weak = found && weakLinkIn(path);
  if (weak) return unproven('issuer', `The certificate of "${weak.name}" was issued with MD5, SHA-1 or a short key.`);
  if (top && govBrRoots.includes(top.sha256)) {
    return passed('issuer', `It chains to "${top.subject}", the root of gov.br.`);
  }
  if (top && icpBrasilRoots.includes(top.sha256)) {
    return passed('issuer', `It chains to "${top.subject}", a root of ICP-Brasil.`);
  }
  if (found) return passed('issuer', `It chains to "${top?.subject}", which you trust.`);
  return unproven('issuer', `The issuer "${top?.issuer}" is unknown. Give its certificate with --trust.`);
}

function checkValidity(path: Certificate[], { at, proven }: SigningTime, now: Date): Check {
  const invalid = path.find((each) => !each.isValidAt(at));
  if (invalid) {
    const period = `${day(invalid.notBefore)} to ${day(invalid.notAfter)}`;
    return unproven('validity', `The certificate of "${invalid.name}" (${period}) was not valid on ${day(at)}.`);
  }
  if (!path[0]?.maySign) return unproven('validity', 'The certificate is not meant for signing.');
  const expired = proven ? undefined : path.find((each) => each.notAfter < now);
  if (expired) {
    const since = `The certificate of "${expired.name}" expired on ${day(expired.notAfter)}`;
    return unproven('validity', `${since}, and no trusted time stamp proves that it signed before.`);
  }
  return passed('validity', `The certificates were valid at the ${proven ? 'stamped' : 'claimed'} time.`);
}

function statusesOf(certificate: Certificate, issuer: Certificate, { crl, ocsp }: TrustBasis): RevocationStatus[] {
  const readAll = (items: Uint8Array[], read: typeof statusInCrl): RevocationStatus[] =>
    items.flatMap((bytes) => {
      try {
        return [read(bytes, certificate, issuer)];
      } catch {
        // It is about another certificate of the file.
        return [];
      }
    });
  return [...readAll(crl, statusInCrl), ...readAll(ocsp, statusInOcsp)];
}

function checkRevocation(path: Certificate[], { at, proven }: SigningTime, basis: TrustBasis): Check {
  const statuses = path.flatMap((certificate, place) => {
    const issuer = path[place + 1];
    return issuer ? statusesOf(certificate, issuer, basis).map(({ revokedAt }) => ({ certificate, revokedAt })) : [];
  });
  for (const { certificate, revokedAt } of statuses) {
    if (revokedAt && (!proven || revokedAt <= at)) {
      return unproven('revocation', `The certificate of "${certificate.name}" was revoked on ${day(revokedAt)}.`);
    }
  }
  return statuses.some(({ certificate }) => certificate === path[0])
    ? passed('revocation', "The file's own revocation data shows no revocation before the signature.")
    : skipped('revocation', 'The file has no revocation data for this certificate.');
}

export function checkCertificate(certificate: Certificate, time: SigningTime, basis: TrustBasis): Check[] {
  const { path, found } = pathToAnchor(certificate, basis);
  return [checkIssuer(path, found, basis), checkValidity(path, time, basis.now), checkRevocation(path, time, basis)];
}

export function checkTimestamp({ authority, time }: Timestamp, basis: TrustBasis): Check {
  const stamped = `Stamped at ${time.toISOString()} by "${authority.name}".`;
  if (!authority.hasPurpose(OID.timeStamping)) {
    return unproven('timestamp', `${stamped} That certificate is not meant for time stamps.`);
  }
  const doubt = checkCertificate(authority, { at: time, proven: true }, basis).find(
    ({ result }) => result === 'unproven',
  );
  return doubt ? unproven('timestamp', `${stamped} ${doubt.detail}`) : passed('timestamp', stamped);
}
