import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Log } from '../log.js';
import { connect, type DatabaseSettings, openEngine, type Queries } from './database.js';
import { SQLITE_FILE } from './sqlite.js';
import type { Tables } from './tables/index.js';

/** Reads an installation's data as it is, without migrating it. Null where there is none, and none is made. */
export async function peekAtDatabase<Result>(
  settings: DatabaseSettings,
  log: Log,
  read: (queries: Queries) => Promise<Result>,
): Promise<Result | null> {
  if (!settings.databaseUrl && !existsSync(join(settings.dataDir, SQLITE_FILE))) return null;
  const engine = openEngine(settings, log);
  return read(connect<Tables>(engine.dialect)).finally(() => engine.close());
}
