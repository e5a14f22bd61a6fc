export { findWritten, type IdempotencyClaim, idempotencyExpiryJob, type Written, writeOnce } from './write-once.js';
