export { certificationJob, queueCertification } from './certification-job.js';
export { type EarlierSigner, findEarlierSigners } from './earlier-signers.js';
export { buildEvidence } from './evidence.js';
export { evidenceJsonSchema } from './evidence-schema.js';
export { captionOf } from './marks.js';
export { readRecords } from './records.js';
export { voiceOf } from './sheet/voice.js';
export { makeStatement } from './statement/make-statement.js';
export type { LoggedMessage } from './statement/statement.js';
