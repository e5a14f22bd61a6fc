export { backupNoticeJob, findLastBackup, migrationCopyJob } from './backup-age.js';
export { makeBackup } from './make-backup.js';
export { replaceLinks } from './replace-links.js';
export { restoreBackup, secretKeyOf } from './restore-backup.js';
export { resume } from './resume.js';
export { countWaitingWork, type WaitingWork } from './waiting-work.js';
