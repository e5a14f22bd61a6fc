import { randomUUID } from 'node:crypto';
import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import promises from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Outage } from '../outages.js';
import { openFolderStore } from './folder-store.js';

test('a volume that comes back in the middle of a reading has lost no file', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'chancela-volume-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [root, away, key] = [join(folder, 'files'), join(folder, 'away'), randomUUID()];
  const store = await openFolderStore(root);
  await store.put(key, Readable.from([Buffer.from('contract')]));
  const access = vi.spyOn(promises, 'access');
  syncBuiltinESMExports();
  onTestFinished(() => {
    access.mockRestore();
    syncBuiltinESMExports();
  });

  for (const read of [() => store.read(key).then(String), () => store.stream(key).then(text)]) {
    renameSync(root, away);
    await expect(read()).rejects.toBeInstanceOf(Outage);
    access.mockImplementationOnce(async () => renameSync(away, root));
    expect(await read()).toBe('contract');
  }
  await expect(store.read(randomUUID())).rejects.toMatchObject({ code: 'ENOENT' });
});
