import type { Context } from '../../context.js';
import { findLastBackup } from '../backup/index.js';
import { type Finding, ok, warning } from './finding.js';

export async function checkBackups({ db, clock, settings }: Context): Promise<Finding[]> {
  const last = await findLastBackup(db.query, clock.now());
  if (!last) {
    const first = settings.backupPassphrase ? 'Schedule' : 'Set CHANCELA_BACKUP_PASSPHRASE, and schedule';
    return [warning(`None was made yet. ${first} "chancela backup".`)];
  }
  const made = `The last one was made at ${last.at.toISOString()}`;
  return [last.isOverdue ? warning(`${made}, over a week ago. Check its schedule.`) : ok(`${made}.`)];
}
