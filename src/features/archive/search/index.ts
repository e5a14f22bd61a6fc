export { namesAround } from './names.js';
export { searchEnvelopes } from './search-envelopes.js';
export { keepSearchWords } from './words.js';
