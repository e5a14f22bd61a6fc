import type { Certificate } from '../../../pki/index.js';
import type { Context } from '../../context.js';
import { isIcpBrasilRoot, readTrustStore, type TrustStore, trustedChainOf } from './trust-store.js';

export type LeftOutReason = 'root_not_pinned' | 'no_trusted_root' | 'not_an_authority';

export interface TrustChange {
  added: Certificate[];
  alreadyThere: Certificate[];
  leftOut: { certificate: Certificate; reason: LeftOutReason }[];
}

const distinct = (certificates: Certificate[]): Certificate[] => [
  ...new Map(certificates.map((each) => [each.x509.fingerprint256, each])).values(),
];

function reasonToLeaveOut(store: TrustStore, certificate: Certificate, offered: Certificate[]): LeftOutReason | null {
  if (!certificate.isAuthority) return 'not_an_authority';
  if (trustedChainOf(store, certificate, offered)) return null;
  return certificate.isRoot ? 'root_not_pinned' : 'no_trusted_root';
}

/** Keeps the authorities that chain to a pinned root or to one already trusted. With `other`, any root is taken. */
export async function addTrust(
  context: Pick<Context, 'db' | 'clock' | 'rootPins'>,
  certificates: Certificate[],
  { other = false }: { other?: boolean } = {},
): Promise<TrustChange> {
  const offered = distinct(certificates);
  const stored = await readTrustStore(context);
  const newRoots = offered.filter((each) => isIcpBrasilRoot(each, stored.pins) || (other && each.isRoot));
  const store = { ...stored, roots: [...stored.roots, ...newRoots] };
  const judged = offered.map((certificate) => ({ certificate, reason: reasonToLeaveOut(store, certificate, offered) }));
  const kept = judged.flatMap(({ certificate, reason }) => (reason ? [] : [certificate]));
  const isStored = (certificate: Certificate): boolean =>
    [...stored.roots, ...stored.intermediates].some((each) => each.equals(certificate));
  const added = kept.filter((each) => !isStored(each));
  const addedAt = context.clock.now();
  if (added.length > 0) {
    await context.db.query
      .insertInto('trustedCertificates')
      .values(added.map(({ summary, x509 }) => ({ sha256: summary.sha256, pem: x509.toString(), addedAt })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  return {
    added,
    alreadyThere: kept.filter(isStored),
    leftOut: judged.flatMap(({ certificate, reason }) => (reason ? [{ certificate, reason }] : [])),
  };
}
