import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Settings } from '../settings.js';
import { createCheckedReader } from './checked-reader.js';
import type { DamageWitness } from './damage.js';
import { openFolderStore } from './folder-store.js';
import { createS3Store } from './s3-store.js';
import { measuring, type Storage, type Store } from './storage.js';

export async function openStore({ s3, dataDir }: Settings): Promise<Store> {
  return s3 ? createS3Store(s3) : openFolderStore(join(dataDir, 'files'));
}

export async function openStorage(settings: Settings, witness: DamageWitness): Promise<Storage> {
  const store = await openStore(settings);
  const { remove, list, check, removeDrafts, presign } = store;
  const reader = createCheckedReader(store, witness);
  return {
    remove,
    list,
    check,
    removeDrafts,
    ...reader,
    salvage: (storageKey) => store.stream(storageKey),
    presign: presign && ((file, terms) => reader.verify(file).then(() => presign(file.storageKey, terms))),
    async save(content) {
      const storageKey = randomUUID();
      const { chunks, totals } = measuring(content);
      await store.put(storageKey, chunks);
      return { storageKey, ...totals() };
    },
  };
}
