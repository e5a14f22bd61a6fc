export { type AuthenticatedKey, authenticateKey } from './authenticate-key.js';
export { createApiKey, MOST_ACTIVE_KEYS } from './create-api-key.js';
export { changeKeyLimit, listActiveKeys } from './key-limit.js';
export { issueApiKey, listApiKeys, revokeApiKey, rollApiKey } from './manage-keys.js';
export { hasTestKey, issueTestKey } from './test-keys.js';
