export { DamagedFile } from './damage.js';
export { openStorage, openStore } from './open-storage.js';
export {
  type Content,
  isMissingFile,
  type ListedFile,
  measuring,
  type Storage,
  type StoredFile,
  stillStored,
  storageKeysIn,
} from './storage.js';
export { syncFolder } from './sync-folder.js';
