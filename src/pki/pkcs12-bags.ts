import forge from 'node-forge';
import { OID } from './oids.js';

// node-forge's own reader knows RSA certificates alone, and gives AES the password in the wrong encoding.
// So only its ciphers are used: Node has none for the RC2 that Brazilian authorities still export with.
// The signing page opens files with this too, so nothing here may need Node.

type Node = forge.asn1.Asn1;
type Password = string | null;

interface PasswordCiphers {
  getCipher(oid: string, parameters: Node, password: Password): forge.cipher.BlockCipher;
}

/** As DER, one byte to a character. */
export interface Pkcs12Bags {
  /** PKCS #8. */
  keys: string[];
  certificates: string[];
}

class WrongPassword extends Error {}

/** Rounds of key derivation. More would outlast the worker's time limit. */
const MAX_ROUNDS = 1_000_000;

const PBES2 = '1.2.840.113549.1.5.13';
const KEY_BAG = '1.2.840.113549.1.12.10.1.1';
const ENCRYPTED_KEY_BAG = '1.2.840.113549.1.12.10.1.2';
const CERTIFICATE_BAG = '1.2.840.113549.1.12.10.1.3';

const childrenOf = (node: Node): Node[] => (Array.isArray(node.value) ? node.value : []);

function at(node: Node, ...path: number[]): Node {
  return path.reduce((parent, index) => {
    const child = childrenOf(parent)[index];
    if (!child) throw new Error('It is not a PKCS #12 file');
    return child;
  }, node);
}

/** A string may come in pieces. */
const bytesOf = (node: Node): string =>
  typeof node.value === 'string' ? node.value : node.value.map(bytesOf).join('');
const oidOf = (node: Node): string => forge.asn1.derToOid(bytesOf(node));
const parse = (bytes: string): Node => forge.asn1.fromDer(bytes);

function decrypt(algorithm: Node, data: Node, password: Password): Node {
  const oid = oidOf(at(algorithm, 0));
  const rounds = oid === PBES2 ? at(algorithm, 1, 0, 1, 1) : at(algorithm, 1, 1);
  if (Number.parseInt(forge.util.bytesToHex(bytesOf(rounds)), 16) > MAX_ROUNDS) throw new Error('Too many rounds');
  const secret = oid === PBES2 ? forge.util.encodeUtf8(password ?? '') : password;
  const cipher = (forge.pki as unknown as { pbe: PasswordCiphers }).pbe.getCipher(oid, at(algorithm, 1), secret);
  cipher.update(forge.util.createBuffer(bytesOf(data)));
  try {
    if (cipher.finish()) return parse(cipher.output.getBytes());
  } catch {
    // A wrong password can leave valid padding by chance, and then what it gives does not parse.
  }
  throw new WrongPassword();
}

function bagsIn(safe: Node, password: Password): Node[] {
  if (oidOf(at(safe, 0)) === OID.data) return childrenOf(parse(bytesOf(at(safe, 1, 0))));
  const encrypted = at(safe, 1, 0, 1);
  return childrenOf(decrypt(at(encrypted, 1), at(encrypted, 2), password));
}

function readBags(bytes: string, password: Password): Pkcs12Bags {
  const file = parse(bytes);
  if (oidOf(at(file, 1, 0)) !== OID.data) throw new Error('It is not a PKCS #12 file');
  const bags = childrenOf(parse(bytesOf(at(file, 1, 1, 0)))).flatMap((safe) => bagsIn(safe, password));
  const valuesOf = (type: string): Node[] =>
    bags.filter((bag) => oidOf(at(bag, 0)) === type).map((bag) => at(bag, 1, 0));
  const decrypted = valuesOf(ENCRYPTED_KEY_BAG).map((value) => decrypt(at(value, 0), at(value, 1), password));
  return {
    keys: [...valuesOf(KEY_BAG), ...decrypted].map((info) => forge.asn1.toDer(info).getBytes()),
    certificates: valuesOf(CERTIFICATE_BAG).map((value) => bytesOf(at(value, 1, 0))),
  };
}

/** The ways in which programs turn one typed password into a key: accents and emptiness each have several. */
function spellingsOf(password: string): Set<Password> {
  if (password === '') return new Set(['', null]);
  const composed = password.normalize('NFC');
  return new Set([password, composed, password.normalize('NFD'), forge.util.encodeUtf8(composed), composed.trim()]);
}

/** Null for a wrong password. Throws if the file is no PKCS #12. */
export function unlockPkcs12(file: Uint8Array, password: string): Pkcs12Bags | null {
  const bytes = Array.from(file, (byte) => String.fromCharCode(byte)).join('');
  for (const spelling of spellingsOf(password)) {
    try {
      return readBags(bytes, spelling);
    } catch (error) {
      if (!(error instanceof WrongPassword)) throw error;
    }
  }
  return null;
}
