export { replaceAttachmentFile, storeAttachmentFile } from './attachment-file.js';
export { findOwingSigner, readdressSigner, shareUploadLink, uploadLinkEnds } from './owed-files.js';
export { reviewAttachment } from './review-attachment.js';
