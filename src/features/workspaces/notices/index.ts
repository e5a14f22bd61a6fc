export { dismissNotice, listNotices, retryNoticed } from './attend-notices.js';
export { retryCrashedJobs, tellOfCrashes } from './crashed-jobs.js';
export { clearNotice, type NewNotice, raiseNotice } from './notices.js';
