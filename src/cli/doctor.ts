import { Command } from 'commander';
import { examine, type Finding } from '../features/operations/index.js';
import { Outage } from '../platform/outages.js';
import { StartupError } from '../platform/startup-error.js';
import { withContext } from './with-context.js';

const MARKS = { ok: 'ok', warning: 'WARNING', fault: 'FAULT' };

function report({ level, subject, text }: Finding & { subject: string }): void {
  console.log(`${MARKS[level].padEnd(9)}${subject.padEnd(14)}${text.replace(/\p{Cc}+/gu, ' ')}`);
  if (level === 'fault') process.exitCode = 1;
}

export function doctorCommand(): Command {
  return new Command('doctor')
    .description('Try the settings, database, storage, mail, time stamps and certificates, and say what to mend')
    .option('--deep', 'also rehash every stored file and every trail')
    .addHelpText('after', '\nExit status: 0 with at most warnings, 1 on a fault.')
    .action(({ deep = false }: { deep?: boolean }) =>
      withContext(async (context) => {
        for await (const finding of examine(context, deep)) report(finding);
      }).catch((error: NodeJS.ErrnoException) => {
        const cause = error.message || error.code;
        report(
          error instanceof StartupError
            ? { level: 'fault', subject: 'settings', text: error.message }
            : {
                level: 'fault',
                subject: 'database',
                text: error instanceof Outage ? error.message : `${cause}. Check CHANCELA_DATABASE_URL and _DATA_DIR.`,
              },
        );
      }),
    );
}
