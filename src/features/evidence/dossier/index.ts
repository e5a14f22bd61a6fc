export { exportDossier } from './export-dossier.js';
