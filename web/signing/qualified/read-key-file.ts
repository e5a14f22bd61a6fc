import forge from 'node-forge';
import { type Pkcs12Bags, unlockPkcs12 } from '../../../src/pki/pkcs12-bags';
import type { KeyFile } from '../credential';

export type KeyFileFault = 'unreadable' | 'wrong_password' | 'no_key' | 'key_mismatch' | 'not_rsa';

/** As many as the server takes. It has the authorities already, so those in the file only fill gaps. */
const MAX_CERTIFICATES = 20;
const ALGORITHM = { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' };

interface Pair {
  key: string;
  der: string;
  certificate: forge.pki.Certificate;
}

/** node-forge throws on a key that is not RSA, which is the only kind that can sign here. */
function rsaOnly<Item>(encoded: string[], read: (asn1: forge.asn1.Asn1) => Item): [string, Item][] {
  return encoded.flatMap((der): [string, Item][] => {
    try {
      return [[der, read(forge.asn1.fromDer(der))]];
    } catch {
      return [];
    }
  });
}

function pairsIn(bags: Pkcs12Bags): Pair[] | KeyFileFault {
  if (bags.keys.length === 0) return 'no_key';
  const keys = rsaOnly(bags.keys, (asn1) => forge.pki.privateKeyFromAsn1(asn1).n);
  if (keys.length === 0) return 'not_rsa';
  return rsaOnly(bags.certificates, forge.pki.certificateFromAsn1).flatMap(([der, certificate]) =>
    keys
      .filter(([, modulus]) => modulus.equals((certificate.publicKey as forge.pki.rsa.PublicKey).n))
      .map(([key]) => ({ key, der, certificate })),
  );
}

/** A renewed certificate is often exported beside the one that it replaces, and one for signing beside one for secrecy. */
function bestOf(pairs: Pair[], now: Date): Pair | undefined {
  function rank({ certificate }: Pair): number {
    const { notBefore, notAfter } = certificate.validity;
    const usage = certificate.getExtension('keyUsage') as Record<string, boolean> | null;
    const signs = !usage || usage.digitalSignature || usage.nonRepudiation;
    return (signs ? 2 : 0) + (notBefore <= now && now <= notAfter ? 1 : 0);
  }
  const end = ({ certificate }: Pair): number => certificate.validity.notAfter.getTime();
  return [...pairs].sort((one, other) => rank(other) - rank(one) || end(other) - end(one))[0];
}

function commonName(name: forge.pki.Certificate['subject']): string {
  const { value = '', valueTagClass } = name.getField('CN') ?? {};
  return valueTagClass === forge.asn1.Type.UTF8 ? forge.util.decodeUtf8(value) : value;
}

/** The key that it gives can sign, and cannot be read. */
export async function readKeyFile(file: Uint8Array, password: string): Promise<KeyFile | KeyFileFault> {
  const bags = unlockPkcs12(file, password);
  if (!bags) return 'wrong_password';
  const pairs = pairsIn(bags);
  if (typeof pairs === 'string') return pairs;
  const pair = bestOf(pairs, new Date());
  if (!pair) return 'key_mismatch';
  const { certificate, der } = pair;
  const pkcs8 = Uint8Array.from(pair.key, (byte) => byte.charCodeAt(0));
  return {
    kind: 'file',
    key: await crypto.subtle.importKey('pkcs8', pkcs8, ALGORITHM, false, ['sign']),
    certificates: [...new Set([der, ...bags.certificates])].slice(0, MAX_CERTIFICATES).map((each) => btoa(each)),
    // The name is followed by the holder's CPF.
    holder: commonName(certificate.subject).replace(/:\d+$/, ''),
    issuer: commonName(certificate.issuer),
    validUntil: certificate.validity.notAfter.toISOString(),
  };
}
