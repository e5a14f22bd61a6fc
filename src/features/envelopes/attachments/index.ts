export { removeAttachmentFile, replaceAttachmentFile, storeAttachmentFile } from './attachment-file.js';
export { askForFileAgain, readdressSigner, sendUploadLink, shareUploadLink, uploadLinkEnds } from './owed-files.js';
export { reviewAttachment } from './review-attachment.js';
