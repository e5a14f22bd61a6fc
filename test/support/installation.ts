import { randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

/** Set in the run on PostgreSQL, where every installation gets a database of its own on that server. */
export const postgresUrl = process.env.TEST_ON_POSTGRES;

export async function administer(server: string, statement: string) {
  const client = new pg.Client(server);
  await client.connect();
  return client.query(statement).finally(() => client.end());
}

/** An empty data folder and database, as the settings that a server needs to use them. */
export async function newInstallation(postgres: string | null | undefined = postgresUrl, template = 'template1') {
  const dataDir = mkdtempSync(join(process.env.TEST_DATA_FOLDER ?? tmpdir(), 'chancela-test-'));
  const env: Record<string, string> = {
    CHANCELA_DATA_DIR: dataDir,
    CHANCELA_PORT: '0',
    CHANCELA_LOG_LEVEL: process.env.TEST_LOG_LEVEL ?? 'error',
    CHANCELA_ADDRESS_RATE_LIMIT: '100000',
  };
  const database = `${process.env.TEST_DATABASE_PREFIX ?? 'chancela'}_${randomBytes(6).toString('hex')}`;
  if (postgres) {
    await administer(postgres, `create database ${database} template ${template}`);
    env.CHANCELA_DATABASE_URL = Object.assign(new URL(postgres), { pathname: database }).href;
    env.CHANCELA_SECRET_KEY = randomBytes(32).toString('hex');
  }
  return {
    env,
    dataDir,
    database,
    storedFiles: () =>
      readdirSync(dataDir, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && entry.parentPath.startsWith(join(dataDir, 'files')))
        .map((entry) => join(entry.parentPath, entry.name))
        .sort(),
    async remove() {
      rmSync(dataDir, { recursive: true, force: true });
      if (postgres) await administer(postgres, `drop database ${database} with (force)`);
    },
  };
}
