export { findRequests, loggedRoutes } from './find-requests.js';
export { RequestLog } from './request-log.js';
export { requestLogExpiryJob } from './retention.js';
