export { activity } from './activity.js';
export { attention } from './attention.js';
export { describeEnvelope, type EnvelopeDescription } from './describe-envelope.js';
export { reviewQueue } from './review-queue.js';
export { findAttachmentFile, findDocument } from './shown-files.js';
