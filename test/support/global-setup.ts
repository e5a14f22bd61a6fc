import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildServer } from '../../scripts/build-server.js';
import { administer } from './installation.js';

const IN_MEMORY = '/dev/shm';
const ROOM_BYTES = 4 * 2 ** 30;

/** The server syncs every write, which on a disk that others are using can take seconds. */
function quickestFolder() {
  if (!existsSync(IN_MEMORY)) return tmpdir();
  const { bavail, bsize } = statfsSync(IN_MEMORY);
  return bavail * bsize > ROOM_BYTES ? IN_MEMORY : tmpdir();
}

async function dropDatabases(server: string, prefix: string) {
  const { rows } = await administer(server, `select datname from pg_database where datname like '${prefix}%'`);
  for (const { datname } of rows) await administer(server, `drop database ${datname} with (force)`);
}

export default async function setUp() {
  // Tests, worker threads and spawned servers all run the compiled code.
  await buildServer();
  const folder = mkdtempSync(join(quickestFolder(), 'chancela-run-'));
  const prefix = `chancela_${randomBytes(4).toString('hex')}`;
  const list = join(folder, 'skipped');
  writeFileSync(list, '');
  Object.assign(process.env, { TEST_SKIPPED_LIST: list, TEST_DATA_FOLDER: folder, TEST_DATABASE_PREFIX: prefix });
  // Vitest calls this after its own summary, so these are the run's last lines.
  return async () => {
    const needs = new Set(readFileSync(list, 'utf8').split('\n').filter(Boolean).sort());
    rmSync(folder, { recursive: true, force: true });
    if (process.env.TEST_DATABASE_URL) await dropDatabases(process.env.TEST_DATABASE_URL, prefix);
    if (needs.size > 0) console.log(['Some tests were skipped. They need:', ...needs].join('\n  '));
  };
}
