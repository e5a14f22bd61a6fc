import { createDecipheriv, scryptSync } from 'node:crypto';
import { z } from 'zod';
import { StartupError } from '../../../platform/startup-error.js';
import { assertPassphrase, wrongPassphrase } from './encryption.js';

export const MANIFEST = 'manifest.json';
/** A line for each file that storage had lost or altered. Only an archive with such files has it. */
export const DAMAGED = 'DAMAGED';
export const rowsEntry = (table: string): string => `rows/${table}.jsonl`;

const hex = z.string().regex(/^[0-9a-f]+$/);
const lockedKey = z.object({ salt: hex, iv: hex, sealed: hex, tag: hex });

const common = {
  made_at: z.iso.datetime(),
  migrations: z.array(z.string()).min(1),
  /** Tells the right secret key from a wrong one. */
  key_check: z.string(),
};

export const manifestShape = z.discriminatedUnion('format', [
  // A plain zip, in which the passphrase locks only the key.
  z.object({ ...common, format: z.literal('chancela-backup-1'), secret_key: lockedKey.nullable() }),
  z.object({ ...common, format: z.literal('chancela-backup-2'), secret_key: z.string().nullable() }),
]);
export type Manifest = z.infer<typeof manifestShape>;

export function keyIn({ secret_key }: Manifest, passphrase: string | null): string {
  if (!secret_key)
    throw new StartupError('This backup holds no secret key. Set CHANCELA_SECRET_KEY to the one it was made under.');
  if (typeof secret_key === 'string') return secret_key;
  assertPassphrase(passphrase);
  return unlock(secret_key, passphrase);
}

function unlock({ salt, iv, sealed, tag }: z.infer<typeof lockedKey>, passphrase: string): string {
  const key = scryptSync(passphrase.normalize('NFKC'), salt, 32, { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 });
  const decipher = createDecipheriv('aes-256-gcm', key, Buffer.from(iv, 'hex'));
  try {
    return decipher.setAuthTag(Buffer.from(tag, 'hex')).update(sealed, 'hex', 'hex') + decipher.final('hex');
  } catch {
    throw wrongPassphrase();
  }
}
