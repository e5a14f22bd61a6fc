export { authorizeCloud } from './authorize-cloud.js';
export { CLOUD_RETURN_PATH } from './provider-api.js';
export { signInCloud } from './sign-in-cloud.js';
