import { type Certificate, chainOf, readCertificates } from '../../../pki/index.js';
import type { Queries } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { govBrAuthorities } from './gov-br-authorities.js';
import { ICP_BRASIL_ROOTS } from './icp-brasil-roots.js';

export interface TrustStore {
  roots: Certificate[];
  /** They complete chains. Being here earns them no trust. */
  intermediates: Certificate[];
  /** The SHA-256 of each root that counts as ICP-Brasil's, where those are not the real ones. */
  pins?: readonly string[];
  /** gov.br's authorities, root first, where those are not the real ones. */
  govBr?: Certificate[];
}

export interface TrustedChain {
  /** From the certificate to its root. */
  chain: Certificate[];
  /** Both are false under a root that the operator added with `--other`. */
  icpBrasil: boolean;
  govBr: boolean;
}

/** They are shipped, so they are trusted without being stored. */
export function govBrOf({ govBr = govBrAuthorities() }: Pick<TrustStore, 'govBr'>): TrustStore {
  return { roots: govBr.slice(0, 1), intermediates: govBr.slice(1) };
}

export const isIcpBrasilRoot = ({ summary }: Certificate, pins = ICP_BRASIL_ROOTS): boolean =>
  pins.includes(summary.sha256);

/**
 * The chain of `certificate` up to a trusted root, or null. `offered` are the certificates that came with it: they may
 * fill gaps, and may bring a pinned root along. Dates and revocation are not judged here.
 */
export function trustedChainOf(
  store: TrustStore,
  certificate: Certificate,
  offered: Certificate[] = [],
): TrustedChain | null {
  const { roots, intermediates, pins } = store;
  const govBr = govBrOf(store);
  const anchors = [...govBr.roots, ...roots, ...offered.filter((each) => isIcpBrasilRoot(each, pins))];
  // An authority that was renewed under the same key has two certificates, and the one that lasts longer is wanted.
  const known = intermediates.toSorted((one, other) => other.notAfter.getTime() - one.notAfter.getTime());
  const chain = chainOf(certificate, [...anchors, ...known, ...govBr.intermediates, ...offered]);
  const root = anchors.find((anchor) => chain.at(-1)?.equals(anchor));
  return root ? { chain, icpBrasil: isIcpBrasilRoot(root, pins), govBr: govBr.roots.includes(root) } : null;
}

export function storeOf(certificates: Certificate[]): TrustStore {
  const roots = certificates.filter(({ isRoot }) => isRoot);
  return { roots, intermediates: certificates.filter((each) => !roots.includes(each)) };
}

/** Parsing ICP-Brasil's hundreds of authorities is too slow to do for each signature. */
const parsed = new Map<string, Certificate[]>();

export async function storedCertificates(queries: Queries): Promise<Certificate[]> {
  const rows = await queries.selectFrom('trustedCertificates').select(['sha256', 'pem']).orderBy('sha256').execute();
  return rows.flatMap(({ sha256, pem }) => {
    const certificates = parsed.get(sha256) ?? readCertificates(Buffer.from(pem));
    parsed.set(sha256, certificates);
    return certificates;
  });
}

/** As it is now: what a command changed counts at once, on every replica. */
export async function readTrustStore({
  db,
  rootPins,
  govBrPins,
}: Pick<Context, 'db' | 'rootPins' | 'govBrPins'>): Promise<TrustStore> {
  return { ...storeOf(await storedCertificates(db.query)), pins: rootPins, govBr: govBrPins };
}
