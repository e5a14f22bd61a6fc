import { Refusal } from '../../../domain/errors.js';
import type { Certificate } from '../../../pki/index.js';
import type { Context } from '../../context.js';
import { isIcpBrasilRoot, storedCertificates, storeOf, trustedChainOf } from './trust-store.js';

/** Removes an authority, and those that reached a root only through it. */
export async function removeTrust(
  { db, rootPins }: Pick<Context, 'db' | 'rootPins'>,
  fingerprint: string,
): Promise<Certificate[]> {
  const sha256 = fingerprint.replace(/[\s:]/g, '').toLowerCase();
  const stored = await storedCertificates(db.query);
  const named = stored.find(({ summary }) => summary.sha256 === sha256);
  if (!named) throw new Refusal('not_found', 'No authority has that fingerprint. "chancela trust list" prints them.');
  if (isIcpBrasilRoot(named, rootPins)) {
    throw new Refusal('invalid_state', `"${named.name}" is pinned, and is trusted whether or not it is stored.`);
  }
  const rest = storeOf(stored.filter((each) => each !== named));
  const removed = [named, ...rest.intermediates.filter((each) => !trustedChainOf(rest, each))];
  const hashes = removed.map(({ summary }) => summary.sha256);
  await db.query.deleteFrom('trustedCertificates').where('sha256', 'in', hashes).execute();
  return removed;
}
