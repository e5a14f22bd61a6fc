export * from './api-keys/index.js';
export * from './applications/index.js';
export * from './erasure/index.js';
export * from './lookups/index.js';
export * from './request-log/index.js';
export * from './webhooks/index.js';
