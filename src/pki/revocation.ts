import { fromBER, type GeneralizedTime, type Sequence } from 'asn1js';
import { BasicOCSPResponse, type CertID, OCSPResponse } from 'pkijs';
import { digestOf, hashNamed, isSignedBy } from './algorithms.js';
import { Certificate } from './certificate.js';
import { der } from './der.js';
import { OID } from './oids.js';

/** What an authority says of one certificate, once its signature has been checked. */
export interface RevocationStatus {
  revokedAt: Date | null;
  thisUpdate: Date;
  nextUpdate: Date | null;
  /** The certificate of a responder that answered in the authority's name. */
  responder?: Certificate;
}

/** What a validator needs in order to judge a chain without a network, as DER. */
export interface ValidationData {
  certificates: Uint8Array[];
  crl: Uint8Array[];
  ocsp: Uint8Array[];
}

const OCSP_STATUS = { good: 0, revoked: 1 };

/** Names the certificate with SHA-1, the one hash that every responder knows. */
export function ocspRequest(certificate: Certificate, issuer: Certificate): Uint8Array {
  const id = der.sequence(
    der.sequence(der.oid(OID.sha1), der.null),
    der.octets(digestOf('sha1', certificate.issuerDer)),
    der.octets(digestOf('sha1', issuer.publicKeyBits)),
    certificate.serialDer,
  );
  return der.sequence(der.sequence(der.sequence(der.sequence(id))));
}

function identifies(id: CertID, certificate: Certificate, issuer: Certificate): boolean {
  const keyHash = digestOf(hashNamed(id.hashAlgorithm), issuer.publicKeyBits);
  return (
    id.serialNumber.isEqual(certificate.parsed.serialNumber) && keyHash.equals(id.issuerKeyHash.valueBlock.valueHexView)
  );
}

function readOcsp(response: Uint8Array): { basic: BasicOCSPResponse; certificates: Certificate[] } {
  const { responseBytes, responseStatus } = OCSPResponse.fromBER(Uint8Array.from(response));
  if (!responseBytes) throw new Error(`The responder refused with status ${responseStatus.valueBlock.valueDec}`);
  const schema = fromBER(Uint8Array.from(responseBytes.response.valueBlock.valueHexView)).result as Sequence;
  const list = (schema.valueBlock.value[3] as Sequence | undefined)?.valueBlock.value[0] as Sequence | undefined;
  const certificates = list?.valueBlock.value.map((each) => new Certificate(each.valueBeforeDecodeView)) ?? [];
  return { basic: new BasicOCSPResponse({ schema }), certificates };
}

/** Throws unless the issuer, or a responder that it appointed, vouches for the certificate's status. */
export function statusInOcsp(response: Uint8Array, certificate: Certificate, issuer: Certificate): RevocationStatus {
  const { basic, certificates } = readOcsp(response);
  const single = basic.tbsResponseData.responses.find(({ certID }) => identifies(certID, certificate, issuer));
  if (!single) throw new Error('The response is about another certificate');
  const appointed = certificates.filter(
    (each) => each.hasPurpose(OID.ocspSigning) && each.isValidAt(single.thisUpdate) && each.isIssuedBy(issuer),
  );
  const signed = {
    data: basic.tbsResponseData.tbsView,
    signature: basic.signature.valueBlock.valueHexView,
    algorithm: basic.signatureAlgorithm,
  };
  const signer = [issuer, ...appointed].find((each) => isSignedBy(each.publicKey, signed));
  if (!signer) throw new Error(`The response is not signed for ${issuer.name}`);
  const status: Sequence = single.certStatus;
  const { tagNumber } = status.idBlock;
  if (tagNumber > OCSP_STATUS.revoked) throw new Error('The responder does not know the certificate');
  return {
    revokedAt: tagNumber === OCSP_STATUS.good ? null : (status.valueBlock.value[0] as GeneralizedTime).toDate(),
    thisUpdate: single.thisUpdate,
    nextUpdate: single.nextUpdate ?? null,
    responder: signer === issuer ? undefined : signer,
  };
}
