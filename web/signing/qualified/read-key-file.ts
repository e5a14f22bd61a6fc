import forge from 'node-forge';
import { type Pkcs12Bags, unlockPkcs12 } from '../../../src/pki/pkcs12-bags';
import type { KeyFile } from '../credential';

export type KeyFileFault = 'unreadable' | 'wrong_password' | 'no_key' | 'key_mismatch' | 'unsupported';

/** As many as the server takes. It has the authorities already, so those in the file only fill gaps. */
const MAX_CERTIFICATES = 20;
const ALGORITHMS = [
  { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' },
  ...['P-256', 'P-384', 'P-521'].map((namedCurve) => ({ name: 'ECDSA', hash: 'SHA-256', namedCurve })),
];
const ANY_RSA_KEY = forge.pki.publicKeyToAsn1(
  forge.pki.setRsaPublicKey(forge.jsbn.BigInteger.ONE, forge.jsbn.BigInteger.ONE),
);

interface Pair {
  key: CryptoKey;
  der: string;
  certificate: forge.pki.Certificate;
}

const bytesOf = (der: string): Uint8Array<ArrayBuffer> => Uint8Array.from(der, (byte) => byte.charCodeAt(0));

async function importKey(format: 'pkcs8' | 'spki', der: string): Promise<CryptoKey | undefined> {
  const usage = format === 'spki' ? 'verify' : 'sign';
  const tries = ALGORITHMS.map((each) => crypto.subtle.importKey(format, bytesOf(der), each, false, [usage]));
  return Promise.any(tries).catch(() => undefined);
}

/** node-forge reads only certificates with an RSA key, so the key is taken out and another is put in its place. */
async function readCertificate(der: string): Promise<{ certificate: Pair['certificate']; publicKey?: CryptoKey }> {
  const whole = forge.asn1.fromDer(der);
  const parts = (whole.value[0] as forge.asn1.Asn1).value as forge.asn1.Asn1[];
  const hasVersion = parts[0]?.tagClass === forge.asn1.Class.CONTEXT_SPECIFIC;
  const [key = ANY_RSA_KEY] = parts.splice(hasVersion ? 6 : 5, 1, ANY_RSA_KEY);
  const publicKey = await importKey('spki', forge.asn1.toDer(key).getBytes());
  return { certificate: forge.pki.certificateFromAsn1(whole), publicKey };
}

async function belongTogether(key: CryptoKey, publicKey: CryptoKey): Promise<boolean> {
  const [algorithm, probe] = [{ name: key.algorithm.name, hash: 'SHA-256' }, new Uint8Array(1)];
  const signature = await crypto.subtle.sign(algorithm, key, probe);
  return crypto.subtle.verify(algorithm, publicKey, signature, probe).catch(() => false);
}

async function pairsIn(bags: Pkcs12Bags): Promise<Pair[] | KeyFileFault> {
  if (bags.keys.length === 0) return 'no_key';
  const keys = (await Promise.all(bags.keys.map((der) => importKey('pkcs8', der)))).filter((key) => key !== undefined);
  if (keys.length === 0) return 'unsupported';
  const pairs: Pair[] = [];
  for (const der of bags.certificates) {
    const read = await readCertificate(der).catch(() => null);
    for (const key of keys) {
      if (read?.publicKey && (await belongTogether(key, read.publicKey)))
        pairs.push({ key, der, certificate: read.certificate });
    }
  }
  return pairs;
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
  const pairs = await pairsIn(bags);
  if (typeof pairs === 'string') return pairs;
  const pair = bestOf(pairs, new Date());
  if (!pair) return 'key_mismatch';
  const { key, certificate, der } = pair;
  return {
    kind: 'file',
    key,
    certificates: [...new Set([der, ...bags.certificates])].slice(0, MAX_CERTIFICATES).map((each) => btoa(each)),
    // The name is followed by the holder's CPF.
    holder: commonName(certificate.subject).replace(/:\d+$/, ''),
    issuer: commonName(certificate.issuer),
    validUntil: certificate.validity.notAfter.toISOString(),
  };
}
