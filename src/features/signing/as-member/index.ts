export { countWaiting, listWaiting } from './find-waiting.js';
export { ownLink, viewWaiting, waitingDocument, waitingMarks } from './open-waiting.js';
export { signBatch } from './sign-batch.js';
