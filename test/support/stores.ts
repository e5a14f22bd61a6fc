import { Readable } from 'node:stream';
import { readSettings } from '../../src/config.js';
import { openStore } from '../../src/platform/storage/index.js';

export const DAMAGES = {
  zeroed: (bytes: Buffer) =>
    Buffer.from(bytes).fill(0, bytes.length >> 1, Math.min(bytes.length, (bytes.length >> 1) + 4096)),
  halved: (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1),
  gone: () => null,
};

/** An installation's folder or bucket, as someone reaches it behind the server's back. */
export async function storeOf(env: Record<string, string>) {
  const store = await openStore(readSettings(env));
  const write = (storageKey: string, bytes: Buffer | null) =>
    bytes ? store.put(storageKey, Readable.from([bytes])) : store.remove(storageKey);
  return {
    ...store,
    /** Resolves to what puts the file back. */
    async damage(storageKey: string, how: keyof typeof DAMAGES = 'zeroed') {
      const bytes = await store.read(storageKey);
      await write(storageKey, DAMAGES[how](bytes));
      return () => write(storageKey, bytes);
    },
  };
}
