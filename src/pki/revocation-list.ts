import {
  AlgorithmIdentifier,
  type CRLDistributionPoints,
  type Extension,
  Extensions,
  type GeneralName,
  type IssuingDistributionPoint,
  RelativeDistinguishedNames,
  Time,
} from 'pkijs';
import { isSignedBy } from './algorithms.js';
import type { Certificate } from './certificate.js';
import { contentOf, elementLedBy, elementsOf } from './der.js';
import { OID } from './oids.js';
import type { RevocationStatus } from './revocation.js';

const SEQUENCE = 0x30;
const INTEGER = 0x02;
const EXTENSIONS = 0xa0;
const TIME_TAGS = [0x17, 0x18];
const UNDERSTOOD: string[] = [OID.issuingDistributionPoint, OID.authorityKeyIdentifier, OID.crlNumber];

const isTime = (element: Buffer): boolean => TIME_TAGS.includes(element.readUInt8());
const timeOf = (element: Buffer): Date => Time.fromBER(Uint8Array.from(element)).value;

/** Authorities publish lists in DER, and a few in PEM. A PDF holds DER. */
export function crlAsDer(published: Uint8Array): Uint8Array {
  if (published[0] === SEQUENCE) return published;
  return Buffer.from(
    Buffer.from(published)
      .toString('latin1')
      .replace(/-----[A-Z0-9 ]+-----/g, ''),
    'base64',
  );
}

function revocationTime(entries: Buffer | undefined, certificate: Certificate): Date | null {
  const entry = entries && elementLedBy(entries, certificate.serialDer);
  if (!entry) return null;
  const [, time] = elementsOf(entry);
  if (!time) throw new Error('The revocation list names this certificate with no date');
  return timeOf(time);
}

type PointName = IssuingDistributionPoint['distributionPoint'];

const namesOf = (point: PointName): string[] =>
  Array.isArray(point) ? point.map((name: GeneralName) => name.toString('hex')) : [];

function covers(part: IssuingDistributionPoint, certificate: Certificate): boolean {
  const isForOthers = certificate.isAuthority ? part.onlyContainsUserCerts : part.onlyContainsCACerts;
  if (isForOthers || part.onlyContainsAttributeCerts || part.onlySomeReasons !== undefined) return false;
  if (!part.distributionPoint) return true;
  const points = certificate.extension<CRLDistributionPoints>(OID.crlDistributionPoints)?.distributionPoints ?? [];
  const own = points.flatMap(({ distributionPoint }) => namesOf(distributionPoint));
  return namesOf(part.distributionPoint).some((name) => own.includes(name));
}

/** A certificate's absence from a list proves something only if the list covers that certificate. */
function assertWouldList(extensions: Extension[], certificate: Certificate): void {
  for (const { extnID, critical, parsedValue } of extensions) {
    if (extnID === OID.deltaCrl) throw new Error('The revocation list holds only the changes since another');
    if (extnID === OID.issuingDistributionPoint && (parsedValue.parsingError || !covers(parsedValue, certificate))) {
      throw new Error('The revocation list is a part that does not cover this certificate');
    }
    if (critical && !UNDERSTOOD.includes(extnID)) {
      throw new Error(`The revocation list has the unknown critical extension ${extnID}`);
    }
  }
}

/** Checking a list's signature hashes megabytes, and one list answers for many certificates. */
const provenIssuers = new WeakMap<Uint8Array, Certificate>();

/** The fields that follow the issuer's name. */
function signedFields(crl: Uint8Array, issuer: Certificate): Buffer[] {
  const whole = Buffer.from(crl.buffer, crl.byteOffset, crl.length);
  const [body, algorithm, signature] = whole[0] === SEQUENCE ? elementsOf(whole) : [];
  if (!body || !algorithm || !signature) throw new Error('It is not a revocation list');
  const [, name, ...fields] = [...elementsOf(body)].filter((field) => field[0] !== INTEGER);
  if (provenIssuers.get(crl)?.equals(issuer)) return fields;
  const signed = {
    data: body,
    signature: contentOf(signature).subarray(1),
    algorithm: AlgorithmIdentifier.fromBER(Uint8Array.from(algorithm)),
  };
  const isNamed = name && RelativeDistinguishedNames.fromBER(Uint8Array.from(name)).isEqual(issuer.parsed.subject);
  if (!isNamed || !isSignedBy(issuer.publicKey, signed)) {
    throw new Error(`The revocation list is not signed by ${issuer.name}`);
  }
  if (!issuer.maySignLists) throw new Error(`${issuer.name} may not sign revocation lists`);
  provenIssuers.set(crl, issuer);
  return fields;
}

/** Throws unless `crl` is signed by the certificate's issuer, and either lists the certificate or covers it. */
export function statusInCrl(crl: Uint8Array, certificate: Certificate, issuer: Certificate): RevocationStatus {
  const fields = signedFields(crl, issuer);
  const [thisUpdate, nextUpdate = null] = fields.filter(isTime).map(timeOf);
  if (!thisUpdate) throw new Error('The revocation list has no date');
  const [entries, extensions] = [SEQUENCE, EXTENSIONS].map((tag) => fields.find((field) => field[0] === tag));
  const revokedAt = revocationTime(entries, certificate);
  if (!revokedAt && extensions) {
    assertWouldList(Extensions.fromBER(Uint8Array.from(contentOf(extensions))).extensions, certificate);
  }
  return { revokedAt, thisUpdate, nextUpdate };
}
