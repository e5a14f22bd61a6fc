export { replaceAttachmentFile, storeAttachmentFile } from './attachment-file.js';
export { reviewAttachment } from './review-attachment.js';
