export { AUDIT_AREAS, type VerbOf } from './actions.js';
export { changeDetails } from './changes.js';
export { type AuditReading, exportAudit, listAudit, listAuditedPeople } from './read-audit.js';
export { type AuditedAct, recordAudit } from './record-audit.js';
