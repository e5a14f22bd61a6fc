import { Command, Option } from 'commander';
import { readSettings } from '../config.js';
import { restoreBackup, secretKeyOf } from '../features/operations/index.js';
import { createLog } from '../platform/log.js';
import { resumeAndReport } from './resume.js';

const HELD = `The installation is held: it sends nothing, and links and APIs answer 503.
What was revoked, canceled or corrected after that instant is back as it was.
Serve it, have each owner log in and do those again, then run "chancela resume".`;

export function restoreCommand(): Command {
  return new Command('restore')
    .description(
      'Load a backup into an empty installation of either kind, with its server stopped, and hold it until "resume"',
    )
    .argument('<FILE>', 'an archive that "backup" wrote')
    .option('--resume', 'for a planned move: resume at once, with links and sessions kept')
    .addOption(new Option('--print-key', "only print the backup's secret key").conflicts('resume'))
    .addHelpText('after', '\nAn encrypted archive needs CHANCELA_BACKUP_PASSPHRASE.')
    .action(async (path: string, { printKey, resume = false }: { printKey?: boolean; resume?: boolean }) => {
      if (printKey) {
        // PostgreSQL's settings are refused until they have the very key that is being asked for.
        console.log(await secretKeyOf(readSettings({ ...process.env, CHANCELA_DATABASE_URL: '' }), path));
        return;
      }
      const settings = readSettings();
      const log = createLog(settings.logLevel);
      const { rows, files, madeAt, faults } = await restoreBackup(settings, log, path, { isMove: resume });
      console.log(`Restored ${rows} rows and ${files} files, as they were at ${madeAt}.`);
      for (const fault of faults) console.error(`chancela: When the backup was made: ${fault}`);
      if (resume) await resumeAndReport({});
      else console.log(HELD);
    });
}
