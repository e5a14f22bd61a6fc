export * from './held-files/index.js';
export * from './housekeeping/index.js';
export * from './idempotency/index.js';
export * from './pdf-work/index.js';
