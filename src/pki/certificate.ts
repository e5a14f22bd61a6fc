import { type KeyObject, X509Certificate } from 'node:crypto';
import type { BitString, OctetString } from 'asn1js';
import {
  type AttributeTypeAndValue,
  type BasicConstraints,
  type CRLDistributionPoints,
  type ExtKeyUsage,
  type GeneralName,
  type InfoAccess,
  Certificate as ParsedCertificate,
  type RelativeDistinguishedNames,
} from 'pkijs';
import { OID } from './oids.js';

const DIGITAL_SIGNATURE = 0x80;
const NON_REPUDIATION = 0x40;
const CRL_SIGN = 0x02;
const URI_NAME = 6;

/** Purposes that allow signing documents. Client authentication and e-mail count, since an e-CPF names no others. */
const DOCUMENT_PURPOSES = Object.values({
  any: '2.5.29.37.0',
  clientAuthentication: '1.3.6.1.5.5.7.3.2',
  email: '1.3.6.1.5.5.7.3.4',
  documents: '1.3.6.1.5.5.7.3.36',
  microsoftDocuments: '1.3.6.1.4.1.311.10.3.12',
  adobeDocuments: '1.2.840.113583.1.1.5',
});

/** What people are shown of a certificate. */
export interface CertificateSummary {
  subject: string;
  issuer: string;
  serialNumber: string;
  notBefore: string;
  notAfter: string;
  sha256: string;
}

function displayName(name: RelativeDistinguishedNames): string {
  const last = (type: string): AttributeTypeAndValue | undefined =>
    name.typesAndValues.findLast((part) => part.type === type);
  const part = last(OID.commonName) ?? last(OID.organization) ?? name.typesAndValues.at(-1);
  return String(part?.value.valueBlock.value ?? '');
}

function webAddresses(names: GeneralName[]): string[] {
  const addresses = names.filter((name) => name.type === URI_NAME).map((name) => String(name.value));
  return addresses.filter((address) => /^https?:\/\//i.test(address) && URL.canParse(address));
}

export class Certificate {
  readonly x509: X509Certificate;
  readonly parsed: ParsedCertificate;
  readonly der: Buffer;

  /** Takes DER or PEM. */
  constructor(encoded: Uint8Array | string) {
    this.x509 = new X509Certificate(encoded);
    this.der = this.x509.raw;
    this.parsed = ParsedCertificate.fromBER(Uint8Array.from(this.der));
  }

  get name(): string {
    return displayName(this.parsed.subject);
  }

  get publicKey(): KeyObject {
    return this.x509.publicKey;
  }

  /** The key without its algorithm, which is what key identifiers hash. */
  get publicKeyBits(): Uint8Array {
    return this.parsed.subjectPublicKeyInfo.subjectPublicKey.valueBlock.valueHexView;
  }

  get notBefore(): Date {
    return this.parsed.notBefore.value;
  }

  get notAfter(): Date {
    return this.parsed.notAfter.value;
  }

  get subjectDer(): Uint8Array {
    return new Uint8Array(this.parsed.subject.valueBeforeDecode);
  }

  get issuerDer(): Uint8Array {
    return new Uint8Array(this.parsed.issuer.valueBeforeDecode);
  }

  get serialDer(): Uint8Array {
    return this.parsed.serialNumber.valueBeforeDecodeView;
  }

  get keyIdentifier(): Uint8Array | undefined {
    return this.extension<OctetString>(OID.subjectKeyIdentifier)?.valueBlock.valueHexView;
  }

  get isAuthority(): boolean {
    return this.extension<BasicConstraints>(OID.basicConstraints)?.cA === true;
  }

  get isRoot(): boolean {
    return this.isIssuedBy(this);
  }

  get maySign(): boolean {
    return this.allows(DIGITAL_SIGNATURE | NON_REPUDIATION);
  }

  get maySignLists(): boolean {
    return this.allows(CRL_SIGN);
  }

  /** A certificate that names no purpose is for any. */
  get isForDocuments(): boolean {
    return !this.extension(OID.extendedKeyUsage) || DOCUMENT_PURPOSES.some((purpose) => this.hasPurpose(purpose));
  }

  get crlUrls(): string[] {
    const points = this.extension<CRLDistributionPoints>(OID.crlDistributionPoints)?.distributionPoints ?? [];
    return webAddresses(
      points.flatMap(({ distributionPoint }) => (Array.isArray(distributionPoint) ? distributionPoint : [])),
    );
  }

  get ocspUrls(): string[] {
    return this.accessUrls(OID.ocsp);
  }

  get issuerUrls(): string[] {
    return this.accessUrls(OID.caIssuers);
  }

  get summary(): CertificateSummary {
    return {
      subject: this.name,
      issuer: displayName(this.parsed.issuer),
      serialNumber: this.x509.serialNumber,
      notBefore: this.notBefore.toISOString(),
      notAfter: this.notAfter.toISOString(),
      sha256: this.x509.fingerprint256.replaceAll(':', '').toLowerCase(),
    };
  }

  equals(other: Certificate): boolean {
    return this.der.equals(other.der);
  }

  isValidAt(time: Date): boolean {
    return this.notBefore <= time && time <= this.notAfter;
  }

  isIssuedBy(issuer: Certificate): boolean {
    return Boolean(this.x509.checkIssued(issuer.x509)) && this.x509.verify(issuer.publicKey);
  }

  hasPurpose(purpose: string): boolean {
    return this.extension<ExtKeyUsage>(OID.extendedKeyUsage)?.keyPurposes.includes(purpose) ?? false;
  }

  extension<Value>(id: string): Value | undefined {
    return this.parsed.extensions?.find((extension) => extension.extnID === id)?.parsedValue;
  }

  private allows(anyOf: number): boolean {
    const usage = this.extension<BitString>(OID.keyUsage)?.valueBlock.valueHexView[0];
    return usage === undefined || (usage & anyOf) !== 0;
  }

  private accessUrls(method: string): string[] {
    const descriptions = this.extension<InfoAccess>(OID.authorityInfoAccess)?.accessDescriptions ?? [];
    return webAddresses(descriptions.filter((each) => each.accessMethod === method).map((each) => each.accessLocation));
  }
}
