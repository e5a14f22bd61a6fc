export { type AuthenticatedApplication, authenticateApplication } from './application-key.js';
export { STARTING_RATE_LIMIT } from './application-settings.js';
export { deleteApplication, editApplication, replaceApplicationKey } from './change-application.js';
export {
  addApplication,
  createApplication,
} from './create-application.js';
export { createDocument, type NewDocument, replaceDocumentFiles, withAllowedAttachments } from './create-document.js';
export { findApplication, listApplications } from './find-application.js';
