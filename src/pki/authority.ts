import { generateKeyPair, type KeyObject, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { digestOf, signatureAlgorithmOf, signBytes } from './algorithms.js';
import { Certificate } from './certificate.js';
import { der } from './der.js';
import { identityOf, openIdentity, type SigningIdentity } from './identity.js';
import { OID } from './oids.js';

const DAY_MS = 86_400_000;
const AUTHORITY_YEARS = 40;
const WORKSPACE_YEARS = 20;
const MAX_NAME_LENGTH = 64;

interface CertificateRequest {
  subject: Uint8Array;
  publicKey: KeyObject;
  issuer: Uint8Array;
  issuerKey: KeyObject;
  notBefore: Date;
  notAfter: Date;
  extensions: Uint8Array[];
}

const newKeyPair = promisify(generateKeyPair);

const encoded = (publicKey: KeyObject): Buffer => publicKey.export({ type: 'spki', format: 'der' });
const identifierOf = (publicKey: KeyObject): Buffer => digestOf('sha1', encoded(publicKey));

const distinguishedName = (commonName: string): Buffer =>
  der.sequence(
    der.set(der.sequence(der.oid(OID.commonName), der.text([...commonName].slice(0, MAX_NAME_LENGTH).join('')))),
  );

const extension = (id: string, value: Uint8Array): Buffer => der.sequence(der.oid(id), der.octets(value));
const critical = (id: string, value: Uint8Array): Buffer => der.sequence(der.oid(id), der.true, der.octets(value));

/** Starts a day early, for readers whose clocks are behind ours. */
const validity = (now: Date, years: number): { notBefore: Date; notAfter: Date } => ({
  notBefore: new Date(now.getTime() - DAY_MS),
  notAfter: new Date(now.getTime() + years * 365 * DAY_MS),
});

async function signCertificate(request: CertificateRequest): Promise<Certificate> {
  const algorithm = signatureAlgorithmOf(request.issuerKey);
  const keyIdentifier = identifierOf(request.publicKey);
  const body = der.sequence(
    der.tagged(0, der.integer(2)),
    der.integer(BigInt(`0x1${randomBytes(15).toString('hex')}`)),
    algorithm,
    request.issuer,
    der.sequence(der.time(request.notBefore), der.time(request.notAfter)),
    request.subject,
    encoded(request.publicKey),
    der.tagged(3, der.sequence(extension(OID.subjectKeyIdentifier, der.octets(keyIdentifier)), ...request.extensions)),
  );
  return new Certificate(der.sequence(body, algorithm, der.bits(await signBytes(body, request.issuerKey))));
}

/** The installation's own root. Its name is unique, so that several can be trusted side by side. */
export async function createAuthority(now: Date, label = 'Chancela Local CA'): Promise<SigningIdentity> {
  // An RSA key of the same strength can take seconds to make, while the first certification waits.
  const { publicKey, privateKey } = await newKeyPair('ec', { namedCurve: 'P-256' });
  const name = distinguishedName(`${label} ${randomBytes(4).toString('hex').toUpperCase()}`);
  const signsCertificatesAndLists = der.bits(Buffer.of(0x06), 1);
  const certificate = await signCertificate({
    subject: name,
    publicKey,
    issuer: name,
    issuerKey: privateKey,
    ...validity(now, AUTHORITY_YEARS),
    extensions: [
      critical(OID.basicConstraints, der.sequence(der.true, der.integer(0))),
      critical(OID.keyUsage, signsCertificatesAndLists),
    ],
  });
  return identityOf(privateKey, [certificate]);
}

/** A new key, certified in the company's name. */
export async function issueIdentity(authority: SigningIdentity, name: string, now: Date): Promise<SigningIdentity> {
  const issuer = openIdentity(authority);
  const { publicKey, privateKey } = await newKeyPair('rsa', { modulusLength: 2048 });
  const signsDocuments = der.bits(Buffer.of(0xc0), 6);
  const issuerKeyIdentifier = identifierOf(issuer.certificate.publicKey);
  const certificate = await signCertificate({
    subject: distinguishedName(name),
    publicKey,
    issuer: issuer.certificate.subjectDer,
    issuerKey: issuer.key,
    ...validity(now, WORKSPACE_YEARS),
    extensions: [
      critical(OID.basicConstraints, der.sequence()),
      critical(OID.keyUsage, signsDocuments),
      extension(OID.authorityKeyIdentifier, der.sequence(der.taggedBytes(0, issuerKeyIdentifier))),
    ],
  });
  return identityOf(privateKey, [certificate, ...issuer.chain]);
}
