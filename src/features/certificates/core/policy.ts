import {
  AD_RB,
  hasIcpBrasilProfile,
  openIdentity,
  type SignaturePolicy,
  type SigningIdentity,
} from '../../../pki/index.js';
import type { Context } from '../../context.js';
import { readTrustStore, trustedChainOf } from '../trust/index.js';

/** AD-RB for a company certificate of ICP-Brasil's kind that chains to a trusted root, as for a signer's. */
export async function policyFor(context: Context, identity: SigningIdentity): Promise<SignaturePolicy | undefined> {
  const { certificate, chain } = openIdentity(identity);
  if (!hasIcpBrasilProfile(certificate)) return undefined;
  return trustedChainOf(await readTrustStore(context), certificate, chain) ? AD_RB : undefined;
}
