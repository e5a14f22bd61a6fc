import { Kysely, type TableMetadata } from 'kysely';
import type { Log } from '../log.js';
import type { Settings } from '../settings.js';
import { StartupError } from '../startup-error.js';
import { type RawQueries, type RawRow, ROWS_AT_A_TIME } from './bulk.js';
import { openEngine } from './database.js';
import type { Engine } from './engine.js';
import { migrate } from './migrate.js';
import { MIGRATIONS } from './migrations/index.js';
import { appliedMigrations, dataTables } from './snapshot.js';

/** A table's rows as they come out of JSON, with times as text. */
export type RowSource = (table: string) => AsyncIterable<RawRow>;

/** Loads every table in one transaction. */
export type Fill = (rowsOf: RowSource) => Promise<void>;

/** Gives `work` an empty database whose tables are as those `migrations` left them. The next start runs the rest. */
export async function withEmptyDatabase(
  settings: Settings,
  log: Log,
  migrations: string[],
  work: (fill: Fill) => Promise<void>,
): Promise<void> {
  const unknown = migrations.find((name) => !(name in MIGRATIONS));
  if (unknown)
    throw new StartupError(`The backup was made by a newer version of Chancela (${unknown}). Upgrade first.`);
  const engine = openEngine(settings, log);
  const queries: RawQueries = new Kysely({ dialect: engine.longDialect ?? engine.dialect });
  try {
    if ((await dataTables(engine.bulk, queries)).length > 0) await assertEmpty(queries, migrations);
    await migrate(engine, Object.fromEntries(Object.entries(MIGRATIONS).filter(([name]) => migrations.includes(name))));
    await work((rowsOf) =>
      queries.transaction().execute(async (tx) => {
        await assertEmpty(tx, migrations);
        await load(engine, tx, rowsOf);
      }),
    );
  } finally {
    await engine.close();
  }
}

async function assertEmpty(queries: RawQueries, migrations: string[]): Promise<void> {
  if (await queries.selectFrom('users').select('id').limit(1).executeTakeFirst())
    throw new StartupError('This installation already holds data. Restore into a new data folder or database.');
  if ((await appliedMigrations(queries)).length > migrations.length)
    throw new StartupError('A backup from an older version needs a data folder or database that was never served.');
}

async function load({ bulk }: Engine, tx: RawQueries, rowsOf: RowSource): Promise<void> {
  const tables = await dataTables(bulk, tx);
  // A server that was started once has left its key's check and its housekeeping jobs.
  for (const { name } of tables) await tx.deleteFrom(name).execute();
  await bulk.inAnyOrder(tx, async () => {
    for (const table of tables) {
      const batch: RawRow[] = [];
      const insert = (): Promise<unknown> => tx.insertInto(table.name).values(batch.splice(0)).execute();
      for await (const row of rowsOf(table.name))
        if (batch.push(revived(table, row)) === ROWS_AT_A_TIME) await insert();
      if (batch.length > 0) await insert();
    }
  });
}

function revived({ columns }: TableMetadata, row: RawRow): RawRow {
  for (const { name, dataType } of columns) {
    const value = row[name];
    if (value === null) continue;
    if (/^timestamp/i.test(dataType)) row[name] = new Date(value as string);
    if (/^json/i.test(dataType)) row[name] = JSON.stringify(value);
    if (/^(blob|bytea)/i.test(dataType)) row[name] = Buffer.from((value as { data: number[] }).data);
  }
  return row;
}
