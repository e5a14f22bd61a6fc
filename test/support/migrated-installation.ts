import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSettings } from '../../src/config.js';
import { openDatabase } from '../../src/platform/database/index.js';
import { SQLITE_FILE } from '../../src/platform/database/sqlite.js';
import { createLog } from '../../src/platform/log.js';
import { newInstallation, postgresUrl } from './installation.js';

/** One for each database server, and one for SQLite. The end of the run removes them. */
const originals = new Map();

async function newOriginal(postgres: string | null) {
  const original = await newInstallation(postgres);
  await (await openDatabase(readSettings(original.env), createLog('error'))).close();
  return original;
}

/** An empty installation with its tables made, which are copied, since migrating takes much longer. */
export async function migratedInstallation(given: string | null | undefined = postgresUrl) {
  const postgres = given || null;
  if (!originals.has(postgres)) originals.set(postgres, newOriginal(postgres));
  const original = await originals.get(postgres);
  const installation = await newInstallation(postgres, original.database);
  if (!postgres) copyFileSync(join(original.dataDir, SQLITE_FILE), join(installation.dataDir, SQLITE_FILE));
  return installation;
}
