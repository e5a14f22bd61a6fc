import { Command } from 'commander';
import { makeBackup } from '../features/operations/index.js';
import { withContext } from './with-context.js';

export function backupCommand(): Command {
  return new Command('backup')
    .description('Write one consistent, encrypted archive of all rows and files, while the server runs')
    .argument('<FILE>', 'the archive to create, such as chancela.zip.age')
    .option('--unencrypted', 'write a plain zip, in which anyone who has it can read every contract')
    .addHelpText('after', '\nThe archive is encrypted with CHANCELA_BACKUP_PASSPHRASE, and holds the secret key.')
    .action(async (path: string, { unencrypted = false }: { unencrypted?: boolean }) => {
      // Unlike death by the signal, an exit removes the unfinished archive.
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(1));
      const { rows, files, holdsKey, faults } = await withContext((context) =>
        makeBackup(context, path, { unencrypted }),
      );
      const protection = unencrypted ? 'It is not encrypted' : 'It is encrypted';
      const key = holdsKey ? 'holds the secret key' : 'needs CHANCELA_SECRET_KEY to be restored';
      console.log(`Wrote ${rows} rows and ${files} files to ${path}. ${protection}, and ${key}.`);
      for (const fault of faults) console.error(`chancela: ${fault}`);
      if (faults.length > 0) process.exitCode = 1;
    });
}
