export { checkFilesJob } from './check-files.js';
export { recheckFilesJob, reportDamage } from './damage-notices.js';
