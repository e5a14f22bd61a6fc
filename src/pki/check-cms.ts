import type { OctetString, Sequence } from 'asn1js';
import { AlgorithmIdentifier, type SignedAndUnsignedAttributes } from 'pkijs';
import { digestOf, hashNamed, isShortKey, isSignedBy, isStrong, WEAK_HASHES } from './algorithms.js';
import type { Certificate } from './certificate.js';
import { OID } from './oids.js';
import type { Cms } from './read-cms.js';

export function attributeOf<Value>(attributes: SignedAndUnsignedAttributes | undefined, id: string): Value | undefined {
  return attributes?.attributes.find((attribute) => attribute.type === id)?.values[0];
}

export function enclosedContent({ signedData }: Cms): Uint8Array | undefined {
  const content = signedData.encapContentInfo.eContent;
  return content && new Uint8Array(content.getValue());
}

/** Whether the digest that was signed is that of `content`. Without attributes, only the signature can tell. */
export function digestMatches({ signerInfo }: Cms, content: Uint8Array[]): boolean {
  if (!signerInfo.signedAttrs) return true;
  const signed = attributeOf<OctetString>(signerInfo.signedAttrs, OID.messageDigest);
  const actual = digestOf(hashNamed(signerInfo.digestAlgorithm), ...content);
  return signed !== undefined && actual.equals(signed.valueBlock.valueHexView);
}

/** The signed attributes name the certificate, so that another with the same key cannot be put in its place. */
function namesCertificate({ signerInfo }: Cms, signer: Certificate): boolean {
  const second = attributeOf<Sequence>(signerInfo.signedAttrs, OID.signingCertificateV2);
  const attribute = second ?? attributeOf<Sequence>(signerInfo.signedAttrs, OID.signingCertificate);
  if (!attribute) return true;
  const [identifiers] = attribute.valueBlock.value as Sequence[];
  const [first, next] = (identifiers?.valueBlock.value[0] as Sequence | undefined)?.valueBlock.value ?? [];
  const namesAlgorithm = first?.idBlock.isConstructed;
  const defaultHash = second ? 'sha256' : 'sha1';
  const hash = namesAlgorithm ? hashNamed(new AlgorithmIdentifier({ schema: first })) : defaultHash;
  const expected = (namesAlgorithm ? next : first) as OctetString;
  return digestOf(hash, signer.der).equals(expected.valueBlock.valueHexView);
}

export function signatureMatches(cms: Cms, signer: Certificate, content: Uint8Array[]): boolean {
  const { signedAttrs, signature, signatureAlgorithm, digestAlgorithm } = cms.signerInfo;
  return (
    namesCertificate(cms, signer) &&
    isSignedBy(signer.publicKey, {
      data: signedAttrs ? new Uint8Array(signedAttrs.encodedValue) : Buffer.concat(content),
      signature: signature.valueBlock.valueHexView,
      algorithm: signatureAlgorithm,
      digestAlgorithm,
    })
  );
}

/** What makes an intact signature forgeable, in words that follow "made with". Null when nothing does. */
export function weaknessOf(cms: Cms, signer: Certificate): string | null {
  const { digestAlgorithm, signatureAlgorithm } = cms.signerInfo;
  const hash = hashNamed(digestAlgorithm);
  if (WEAK_HASHES.includes(hash)) return hash === 'md5' ? 'MD5' : 'SHA-1';
  // The old adbe.pkcs7.sha1 format signs a SHA-1 digest of the file, which it carries as plain data.
  const signsDigest = cms.signedData.encapContentInfo.eContentType === OID.data && enclosedContent(cms)?.length;
  if (signsDigest || (signatureAlgorithm.algorithmId === OID.rsaPss && !isStrong(signatureAlgorithm))) return 'SHA-1';
  return isShortKey(signer.publicKey) ? 'a key that is too short' : null;
}
