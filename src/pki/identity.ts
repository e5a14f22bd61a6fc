import { createPrivateKey, type KeyObject } from 'node:crypto';
import { Certificate, type CertificateSummary } from './certificate.js';

/** Plain data, so that it can be stored as JSON. All of it is PEM. */
export interface SigningIdentity {
  privateKey: string;
  /** The key's own certificate, then each issuer in turn. */
  chain: string[];
}

export interface OpenIdentity {
  key: KeyObject;
  certificate: Certificate;
  chain: Certificate[];
}

const opened = new WeakMap<SigningIdentity, OpenIdentity>();

/** Parsing costs more than signing, so it is done once for as long as the caller keeps the object. */
export function openIdentity(identity: SigningIdentity): OpenIdentity {
  const known = opened.get(identity);
  if (known) return known;
  const chain = identity.chain.map((pem) => new Certificate(pem));
  const [certificate] = chain;
  if (!certificate) throw new Error('A signing identity needs a certificate');
  const result = { key: createPrivateKey(identity.privateKey), certificate, chain };
  opened.set(identity, result);
  return result;
}

export function identityOf(key: KeyObject, chain: Certificate[]): SigningIdentity {
  return {
    privateKey: key.export({ type: 'pkcs8', format: 'pem' }).toString(),
    chain: chain.map((certificate) => certificate.x509.toString()),
  };
}

export const describeIdentity = (identity: SigningIdentity): CertificateSummary =>
  openIdentity(identity).certificate.summary;
