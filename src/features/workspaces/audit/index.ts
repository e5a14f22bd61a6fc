export { AUDIT_AREAS, type VerbOf } from './actions.js';
export { type AuditReading, exportAudit, listAudit } from './read-audit.js';
export { type AuditedAct, recordAudit } from './record-audit.js';
