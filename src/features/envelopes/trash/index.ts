export { applyErasure, deleteEnvelope, eraseHistory } from './delete-envelope.js';
export { restoreEnvelope, trashEnvelope } from './trash.js';
