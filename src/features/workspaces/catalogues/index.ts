export { listCatalogue } from './find-entries.js';
export { createEntry, editEntry, removeEntry, restoreEntry } from './manage-entries.js';
export { listPlaces, type Place } from './places.js';
export { planRemoval } from './plan-removal.js';
export { assertInCatalogue, assertPlaceExists, type Catalogue, firstUnitId, isFolderOf } from './references.js';
