export { listCatalogue } from './find-entries.js';
export { givenId, shownIds, storedIds, type Translate } from './given-ids.js';
export { createEntry, editEntry, removeEntry, restoreEntry } from './manage-entries.js';
export { listPlaces, type Place } from './places.js';
export { planRemoval } from './plan-removal.js';
export { assertInCatalogue, assertPlaceExists, type Catalogue, firstUnitId, isFolderOf } from './references.js';
