import { type KeyObject, verify } from 'node:crypto';
import { MIN_RSA_BITS, signBytes } from './algorithms.js';
import type { Certificate } from './certificate.js';
import { chainOf } from './chain.js';
import { identityOf, type SigningIdentity } from './identity.js';
import type { Pkcs12Contents } from './pkcs12-contents.js';

export type CertificateFault =
  'unreadable' | 'wrong_password' | 'no_key' | 'key_mismatch' | 'expired' | 'not_yet_valid' | 'cannot_sign';

export interface Pkcs12Input {
  bytes: Uint8Array;
  password: string;
  now: Date;
}

export type Pkcs12Result = { identity: SigningIdentity } | { fault: CertificateFault; message: string };

const day = (date: Date): string => date.toISOString().slice(0, 10);
const refuse = (fault: CertificateFault, message: string): Pkcs12Result => ({ fault, message });

async function whyItCannotSign(key: KeyObject, certificate: Certificate): Promise<string | null> {
  if (!certificate.maySign) return 'its key usage allows neither digital signature nor non-repudiation';
  if (key.asymmetricKeyType !== 'rsa' && key.asymmetricKeyType !== 'ec') return 'its key is neither RSA nor ECDSA';
  if ((key.asymmetricKeyDetails?.modulusLength ?? MIN_RSA_BITS) < MIN_RSA_BITS) {
    return `its RSA key is shorter than ${MIN_RSA_BITS} bits`;
  }
  const trial = await signBytes(certificate.der, key);
  return verify('sha256', certificate.der, certificate.publicKey, trial) ? null : 'a trial signature was not valid';
}

async function chooseIdentity({ keys, certificates }: Pkcs12Contents, now: Date): Promise<Pkcs12Result> {
  if (keys.length === 0) return refuse('no_key', 'The file has no private key. Export it again, with the key.');
  // A renewed certificate is often exported beside the one that it replaces.
  const pool = certificates.toSorted(
    (a, b) => Number(b.isValidAt(now)) - Number(a.isValidAt(now)) || +b.notAfter - +a.notAfter,
  );
  const pairs = pool.flatMap((certificate) =>
    keys.filter((key) => certificate.x509.checkPrivateKey(key)).map((key) => ({ key, certificate })),
  );
  const pair = pairs.find(({ certificate }) => certificate.maySign) ?? pairs[0];
  if (!pair) return refuse('key_mismatch', 'The private key does not belong to any certificate in the file.');
  const { key, certificate } = pair;
  if (certificate.notAfter < now) return refuse('expired', `The certificate expired on ${day(certificate.notAfter)}.`);
  if (certificate.notBefore > now) {
    return refuse('not_yet_valid', `The certificate is only valid from ${day(certificate.notBefore)}.`);
  }
  const reason = await whyItCannotSign(key, certificate);
  if (reason) return refuse('cannot_sign', `The certificate cannot sign documents: ${reason}.`);
  return { identity: identityOf(key, chainOf(certificate, pool)) };
}

/** Opens a `.pfx` or `.p12` and tries its key. The file sets how long its password takes, so this runs in a worker. */
export async function openPkcs12(input: Pkcs12Input): Promise<Pkcs12Result> {
  let contents: Pkcs12Contents | null;
  try {
    const { readPkcs12 } = await import('./pkcs12-contents.js');
    contents = readPkcs12(input.bytes, input.password);
  } catch {
    return refuse(
      'unreadable',
      'The file is not a .pfx or .p12 certificate protected with AES, 3DES or RC2-40, in at most a million rounds.',
    );
  }
  return contents ? chooseIdentity(contents, input.now) : refuse('wrong_password', 'The password is wrong.');
}
