import { constants, createHash, type KeyObject, sign, verify } from 'node:crypto';
import { promisify } from 'node:util';
import { type AlgorithmIdentifier, RSASSAPSSParams } from 'pkijs';
import { der } from './der.js';
import { OID } from './oids.js';

export const MIN_RSA_BITS = 2048;
const MIN_CURVE_BITS = 256;

/** RSA and DSA keys are measured by their modulus, and elliptic ones by the number in their curve's name. */
export function isShortKey({ asymmetricKeyDetails: { modulusLength, namedCurve } = {} }: KeyObject): boolean {
  if (namedCurve) return !(Number(/\d{3}/.exec(namedCurve)) >= MIN_CURVE_BITS);
  return (modulusLength ?? MIN_RSA_BITS) < MIN_RSA_BITS;
}

export const SHA256_ALGORITHM = der.sequence(der.oid(OID.sha256));
const RSA_ALGORITHM = der.sequence(der.oid(OID.sha256WithRsa), der.null);
const ECDSA_ALGORITHM = der.sequence(der.oid(OID.sha256WithEcdsa));

export function digestOf(hash: string, ...parts: Uint8Array[]): Buffer {
  return parts.reduce((state, part) => state.update(part), createHash(hash)).digest();
}

/** The identifier of what `signBytes` makes with this key. */
export const signatureAlgorithmOf = (key: KeyObject): Buffer =>
  key.asymmetricKeyType === 'ec' ? ECDSA_ALGORITHM : RSA_ALGORITHM;

/** Runs in the thread pool, so a large key does not stall requests. */
export const signBytes = (bytes: Uint8Array, key: KeyObject): Promise<Buffer> => promisify(sign)('sha256', bytes, key);

/** By the identifier of a digest, or of a signature algorithm that implies one. */
const HASHES: Record<string, string> = {
  '1.2.840.113549.2.5': 'md5',
  [OID.sha1]: 'sha1',
  [OID.sha256]: 'sha256',
  '2.16.840.1.101.3.4.2.2': 'sha384',
  '2.16.840.1.101.3.4.2.3': 'sha512',
  '2.16.840.1.101.3.4.2.4': 'sha224',
  '2.16.840.1.101.3.4.2.8': 'sha3-256',
  '2.16.840.1.101.3.4.2.9': 'sha3-384',
  '2.16.840.1.101.3.4.2.10': 'sha3-512',
  '1.2.840.113549.1.1.4': 'md5',
  '1.2.840.113549.1.1.5': 'sha1',
  [OID.sha256WithRsa]: 'sha256',
  '1.2.840.113549.1.1.12': 'sha384',
  '1.2.840.113549.1.1.13': 'sha512',
  '1.2.840.10045.4.1': 'sha1',
  [OID.sha256WithEcdsa]: 'sha256',
  '1.2.840.10045.4.3.3': 'sha384',
  '1.2.840.10045.4.3.4': 'sha512',
};

export function hashNamed({ algorithmId }: AlgorithmIdentifier): string {
  const hash = HASHES[algorithmId];
  if (!hash) throw new Error(`The algorithm ${algorithmId} is not supported`);
  return hash;
}

export const WEAK_HASHES = ['md5', 'sha1'];
const EDWARDS_CURVES = ['1.3.101.112', '1.3.101.113'];

/** Certificates signed over MD5 or SHA-1 can be forged. */
export function isStrong({ algorithmId, algorithmParams }: AlgorithmIdentifier): boolean {
  if (algorithmId === OID.rsaPss) return isStrong(new RSASSAPSSParams({ schema: algorithmParams }).hashAlgorithm);
  const hash = HASHES[algorithmId];
  return EDWARDS_CURVES.includes(algorithmId) || (hash !== undefined && !WEAK_HASHES.includes(hash));
}

interface SignedBytes {
  data: Uint8Array;
  signature: Uint8Array;
  algorithm: AlgorithmIdentifier;
  /** CMS names the digest apart from the signature algorithm. */
  digestAlgorithm?: AlgorithmIdentifier;
}

export function isSignedBy(key: KeyObject, { data, signature, algorithm, digestAlgorithm }: SignedBytes): boolean {
  if (key.asymmetricKeyType === 'ed25519' || key.asymmetricKeyType === 'ed448') {
    return verify(null, data, key, signature);
  }
  if (algorithm.algorithmId === OID.rsaPss) {
    const { hashAlgorithm, saltLength } = new RSASSAPSSParams({ schema: algorithm.algorithmParams });
    const padding = constants.RSA_PKCS1_PSS_PADDING;
    return verify(hashNamed(hashAlgorithm), data, { key, padding, saltLength }, signature);
  }
  return verify(hashNamed(digestAlgorithm ?? algorithm), data, key, signature);
}
