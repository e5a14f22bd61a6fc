export { listEnvelopes } from './list-envelopes.js';
export { namesAround } from './names.js';
export { keepSearchWords } from './words.js';
