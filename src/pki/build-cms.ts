import { verify } from 'node:crypto';
import { digestOf, SHA256_ALGORITHM, signatureAlgorithmOf, signBytes } from './algorithms.js';
import type { Certificate } from './certificate.js';
import { der } from './der.js';
import type { SignaturePolicy } from './icp-brasil.js';
import { type OpenIdentity, openIdentity, type SigningIdentity } from './identity.js';
import { OID } from './oids.js';

/** Room for a time-stamp token with its own chain. A larger one is refused when it arrives. */
export const TIMESTAMP_SPACE = 16_384;
const STRUCTURE_SPACE = 1024;
const LARGEST_SIGNATURE_VALUE = 2048;

/** The pieces of a CMS signature. Whoever holds the key signs `signedAttributes` as they are. */
export interface SignatureParts {
  signer: Certificate;
  chain: Certificate[];
  signedAttributes: Uint8Array;
  value: Uint8Array;
}

const attribute = (id: string, value: Uint8Array): Buffer => der.sequence(der.oid(id), der.set(value));
const CONTENT_TYPE = attribute(OID.contentType, der.oid(OID.data));

function policyAttribute({ oid, sha256, url }: SignaturePolicy): Buffer {
  const hash = der.sequence(SHA256_ALGORITHM, der.octets(Buffer.from(sha256, 'hex')));
  const qualifiers = der.sequence(der.sequence(der.oid(OID.policyUrl), der.ascii(url)));
  return attribute(OID.signaturePolicy, der.sequence(der.oid(oid), hash, qualifiers));
}

/** PAdES forbids the signing-time attribute: the claimed time goes in the PDF's signature dictionary. */
export function buildSignedAttributes(signer: Certificate, digest: Uint8Array, policy?: SignaturePolicy): Buffer {
  const issuerAndSerial = der.sequence(der.sequence(der.tagged(4, signer.issuerDer)), signer.serialDer);
  const certificateId = der.sequence(der.octets(digestOf('sha256', signer.der)), issuerAndSerial);
  return der.set(
    CONTENT_TYPE,
    attribute(OID.messageDigest, der.octets(digest)),
    attribute(OID.signingCertificateV2, der.sequence(der.sequence(certificateId))),
    ...(policy ? [policyAttribute(policy)] : []),
  );
}

/** Signs the SHA-256 digest of a PDF's signed ranges. A time stamp, if wanted, is then taken over `value`. */
export async function signDigest(
  identity: SigningIdentity,
  digest: Uint8Array,
  policy?: SignaturePolicy,
): Promise<SignatureParts> {
  const { key, certificate, chain } = openIdentity(identity);
  const signedAttributes = buildSignedAttributes(certificate, digest, policy);
  return { signer: certificate, chain, signedAttributes, value: await signBytes(signedAttributes, key) };
}

/**
 * A signer's answer as CMS holds it, or null if their key did not make it. Browsers and tokens give the two numbers of
 * an ECDSA signature side by side, and CMS wants them in DER.
 */
export function signatureValueOf(
  signer: Certificate,
  signedAttributes: Uint8Array,
  answer: Uint8Array,
): Uint8Array | null {
  const key = signer.publicKey;
  if (verify('sha256', signedAttributes, key, answer)) return answer;
  if (key.asymmetricKeyType !== 'ec') return null;
  const halves = [answer.subarray(0, answer.length / 2), answer.subarray(answer.length / 2)];
  const value = der.sequence(...halves.map((half) => der.integer(BigInt(`0x0${Buffer.from(half).toString('hex')}`))));
  return verify('sha256', signedAttributes, key, value) ? value : null;
}

/** The detached CMS that goes into the signature's `/Contents`. */
export function buildCms(parts: SignatureParts, timestampToken?: Uint8Array): Uint8Array {
  const signerInfo = der.sequence(
    der.integer(1),
    der.sequence(parts.signer.issuerDer, parts.signer.serialDer),
    SHA256_ALGORITHM,
    der.retagged(0, parts.signedAttributes),
    signatureAlgorithmOf(parts.signer.publicKey),
    der.octets(parts.value),
    ...(timestampToken ? [der.tagged(1, attribute(OID.signatureTimestamp, timestampToken))] : []),
  );
  const signedData = der.sequence(
    der.integer(1),
    der.set(SHA256_ALGORITHM),
    der.sequence(der.oid(OID.data)),
    der.retagged(0, der.set(...parts.chain.map((certificate) => certificate.der))),
    der.set(signerInfo),
  );
  return der.sequence(der.oid(OID.signedData), der.tagged(0, signedData));
}

/** Bytes of CMS to reserve, before hex encoding. It is measured on the chain, so any chain fits. */
export function signatureSpace(identity: SigningIdentity, withTimestamp: boolean): number {
  return spaceForChain(openIdentity(identity), withTimestamp);
}

export function spaceForChain({ certificate, chain }: Omit<OpenIdentity, 'key'>, withTimestamp: boolean): number {
  const certificates = chain.reduce((sum, each) => sum + each.der.length, 0);
  const signerReferences = 2 * (certificate.issuerDer.length + certificate.serialDer.length);
  const timestamp = withTimestamp ? TIMESTAMP_SPACE : 0;
  return STRUCTURE_SPACE + LARGEST_SIGNATURE_VALUE + certificates + signerReferences + timestamp;
}
