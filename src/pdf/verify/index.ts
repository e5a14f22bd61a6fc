export { failed, passed, skipped, unproven } from './check.js';
export type { Check, Inspection, SignatureReport } from './types.js';
