import { createPrivateKey, type KeyObject } from 'node:crypto';
import { Certificate } from './certificate.js';
import { unlockPkcs12 } from './pkcs12-bags.js';

export interface Pkcs12Contents {
  keys: KeyObject[];
  certificates: Certificate[];
}

/** Null for a wrong password. */
export function readPkcs12(bytes: Uint8Array, password: string): Pkcs12Contents | null {
  const bags = unlockPkcs12(bytes, password);
  return (
    bags && {
      keys: bags.keys.map((key) => createPrivateKey({ key: Buffer.from(key, 'latin1'), format: 'der', type: 'pkcs8' })),
      certificates: bags.certificates.map((each) => new Certificate(Buffer.from(each, 'latin1'))),
    }
  );
}
