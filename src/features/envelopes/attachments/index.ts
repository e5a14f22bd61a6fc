export { replaceAttachmentFile, storeAttachmentFile } from './attachment-file.js';
export { findAttachments } from './find-attachments.js';
export { reviewAttachment } from './review-attachment.js';
