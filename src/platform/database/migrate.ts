import { Kysely, type Migration, Migrator, sql } from 'kysely';
import { StartupError } from '../startup-error.js';
import type { ColumnTypes, Engine } from './engine.js';
import { MIGRATIONS } from './migrations/index.js';

const HISTORY = 'migrations';

export async function migrate(engine: Engine, scripts: typeof MIGRATIONS = MIGRATIONS): Promise<void> {
  const db = new Kysely<{ [HISTORY]: { name: string } }>({ dialect: engine.longDialect ?? engine.dialect });
  const tables = await db.introspection.getTables();
  const history = tables.some(({ name }) => name === HISTORY)
    ? await db.selectFrom(HISTORY).select('name').execute()
    : [];
  const unknown = history.find(({ name }) => !(name in scripts));
  if (unknown) {
    throw new StartupError(
      `The data was written by a newer version of Chancela (${unknown.name}). Upgrade to open it.`,
    );
  }
  const next = Object.keys(scripts)[history.length];
  if (!next) return;
  if (history.length > 0) await engine.beforeMigrating(next);
  const migrations = Object.entries(scripts).map(([name, script]) => [name, migrationOf(script, engine.types)]);
  const { error } = await new Migrator({
    db,
    migrationTableName: HISTORY,
    migrationLockTableName: `${HISTORY}_lock`,
    provider: { getMigrations: async () => Object.fromEntries(migrations) },
  }).migrateToLatest();
  if (error) throw error;
}

function migrationOf(script: (types: ColumnTypes) => string, types: ColumnTypes): Migration {
  return {
    async up(db) {
      const statements = script(types).split(/;\s*\n/);
      for (const statement of statements.filter((text) => text.trim())) await sql.raw(statement).execute(db);
    },
  };
}
