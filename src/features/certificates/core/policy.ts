import {
  AD_RB,
  hasIcpBrasilProfile,
  openIdentity,
  type SignaturePolicy,
  type SigningIdentity,
} from '../../../pki/index.js';
import type { Context } from '../../context.js';
import { readTrustStore, trustedChainOf } from '../trust/index.js';

/** The AD-RB policy, if the company's certificate declares an ICP-Brasil policy and chains to a trusted root. */
export async function policyFor(context: Context, identity: SigningIdentity): Promise<SignaturePolicy | undefined> {
  const { certificate, chain } = openIdentity(identity);
  if (!hasIcpBrasilProfile(certificate)) return undefined;
  return trustedChainOf(await readTrustStore(context), certificate, chain) ? AD_RB : undefined;
}
