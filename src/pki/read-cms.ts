import { fromBER, ObjectIdentifier, type Sequence } from 'asn1js';
import { ContentInfo, IssuerAndSerialNumber, SignedData, type SignerInfo } from 'pkijs';
import { Certificate } from './certificate.js';

export interface Cms {
  signedData: SignedData;
  signerInfo: SignerInfo;
  certificates: Certificate[];
  signer: Certificate | undefined;
  /** What follows the signature in the bytes that were read. */
  padding: Uint8Array;
}

const CONTEXT_CLASS = 3;
const UNIVERSAL_CLASS = 1;

/** Taken from the bytes as they came: encoding a parsed certificate again can break its signature. */
function certificatesIn(signedData: Sequence): Certificate[] {
  const set = signedData.valueBlock.value.find(
    ({ idBlock }) => idBlock.tagClass === CONTEXT_CLASS && idBlock.tagNumber === 0,
  ) as Sequence | undefined;
  const plain = set?.valueBlock.value.filter(({ idBlock }) => idBlock.tagClass === UNIVERSAL_CLASS) ?? [];
  return plain.map((each) => new Certificate(each.valueBeforeDecodeView));
}

function isNamedBy(certificate: Certificate, { sid }: SignerInfo): boolean {
  if (sid instanceof IssuerAndSerialNumber) {
    return certificate.parsed.serialNumber.isEqual(sid.serialNumber) && certificate.parsed.issuer.isEqual(sid.issuer);
  }
  const { keyIdentifier } = certificate;
  return keyIdentifier !== undefined && Buffer.compare(keyIdentifier, sid.valueBlock.valueHexView) === 0;
}

/** Throws when the bytes are no CMS signature. A signer that it leaves out is looked for among `known`. */
export function readCms(bytes: Uint8Array, known: Certificate[] = []): Cms {
  // Some signers put whole revocation lists inside the signature.
  const { result, offset } = fromBER(Uint8Array.from(bytes), { maxNodes: 1_000_000 });
  const { content } = new ContentInfo({ schema: result });
  const signedData = new SignedData({ schema: content });
  const [signerInfo] = signedData.signerInfos;
  if (!signerInfo) throw new Error('The signature names no signer');
  const certificates = certificatesIn(content);
  const signer = [...certificates, ...known].find((each) => isNamedBy(each, signerInfo));
  return { signedData, signerInfo, certificates, signer, padding: bytes.subarray(offset) };
}

/** The certificates of a file as authorities publish them: PEM, DER, or a PKCS #7 bundle. */
export function readCertificates(bytes: Uint8Array): Certificate[] {
  const blocks = Buffer.from(bytes)
    .toString('latin1')
    .match(/-----BEGIN (CERTIFICATE|PKCS7)-----[^-]+-----END \1-----/g);
  if (blocks)
    return blocks.flatMap((pem) => readCertificates(Buffer.from(pem.replace(/-----[A-Z7 ]+-----/g, ''), 'base64')));
  const { result } = fromBER(Uint8Array.from(bytes));
  const isBundle = (result as Sequence).valueBlock.value[0] instanceof ObjectIdentifier;
  return isBundle ? certificatesIn(new ContentInfo({ schema: result }).content) : [new Certificate(bytes)];
}
