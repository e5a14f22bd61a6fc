import { join } from 'node:path';
import { startApp } from '../../src/app.js';
import { readSettings } from '../../src/config.js';
import { makeBackup, restoreBackup } from '../../src/features/operations/index.js';
import { createLog } from '../../src/platform/log.js';
import { testClock } from './clock.js';
import { newInstallation } from './installation.js';
import { prefixed, type ServerOptions, sharedPdfWorkers, type TestServer } from './server.js';

/** An empty installation that has the source's key where that is a setting. */
export async function installationLike(source: TestServer, settings: Record<string, string> = {}) {
  const installation = await newInstallation();
  const { CHANCELA_SECRET_KEY } = source.env;
  Object.assign(installation.env, prefixed(settings), CHANCELA_SECRET_KEY && { CHANCELA_SECRET_KEY });
  return installation;
}

export function restore(env: Record<string, string>, archive: string) {
  return restoreBackup(readSettings(env), createLog('silent'), archive);
}

export async function plainBackup(source: TestServer, name = 'backup.zip') {
  const archive = join(source.dataDir, name);
  await makeBackup(source.context, archive, { unencrypted: true });
  return archive;
}

/** A server on an empty installation, to restore the source's backup into. */
export async function serveLike(source: TestServer, { settings, authorities }: ServerOptions = {}) {
  const installation = await installationLike(source, settings);
  const clock = testClock();
  const start = () => startApp(readSettings(installation.env), 'all', { clock, authorities, pdf: sharedPdfWorkers });
  return {
    env: installation.env,
    async serve() {
      const app = await start();
      const url = `http://localhost:${app.port}`;
      return {
        ...installation,
        url,
        clock,
        context: app.context,
        db: app.context.db.query,
        settle: () => app.jobs.settle(),
        /** A link that the source made, at this server's address. */
        here: (link: string) => link.replace(source.url, url),
        close: () => app.close().then(installation.remove),
      };
    },
  };
}
