import { rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { type Dialect, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';
import { type Engine, isJson } from './engine.js';
import { sqliteBulk } from './sqlite-bulk.js';
import { WritingDriver } from './sqlite-driver.js';
import { type WaitLimits, waitLimits } from './wait-limits.js';

export const SQLITE_FILE = 'chancela.sqlite';
const CACHED_STATEMENTS = 500;
// A longer one inserts a batch, whose size seldom comes again.
const LONGEST_CACHED = 4000;

export function openSqlite(dataDir: string, limits: WaitLimits = waitLimits()): Engine {
  const main = openFile(join(dataDir, SQLITE_FILE), 'FULL', limits.lockMs);
  const scratch = openFile(join(dataDir, 'scratch.sqlite'), 'OFF', limits.lockMs);
  return {
    dialect: dialectOf(main, limits),
    longDialect: null,
    inTurn: (_rowId, transaction) => transaction(),
    bulk: sqliteBulk(main.name, (file) => dialectOf(file, limits)),
    types: {
      key: 'text',
      timestamp: 'timestamp',
      json: 'json_text',
      jsonEntries: 'json_each',
      serial: 'integer primary key autoincrement',
    },
    scratchDialect: dialectOf(scratch, limits),
    scratchTableKind: '',
    purgeLog: () => main.pragma('wal_checkpoint(truncate)'),
    syncCommits: (wanted) => main.pragma(`synchronous = ${wanted ? 'FULL' : 'NORMAL'}`),
    async beforeMigrating(label) {
      const copy = join(dataDir, `${SQLITE_FILE}.before-${label}`);
      rmSync(copy, { force: true });
      main.prepare('vacuum into ?').run(copy);
    },
    announceWork() {},
    listenForWork() {},
    async close() {
      main.close();
      scratch.close();
    },
  };
}

function openFile(path: string, synchronous: 'FULL' | 'OFF', lockMs: number): Sqlite.Database {
  const file = new Sqlite(path, { timeout: lockMs });
  file.pragma('journal_mode = WAL');
  file.pragma(`synchronous = ${synchronous}`);
  file.pragma('foreign_keys = ON');
  // What is deleted must not linger in free pages.
  file.pragma('secure_delete = ON');
  // From here on there are requests to serve, and the driver waits without blocking them.
  file.pragma('busy_timeout = 0');
  return file;
}

function dialectOf(file: Sqlite.Database, limits: WaitLimits): Dialect {
  const statements = new LRUCache<string, SqliteStatement>({ max: CACHED_STATEMENTS });
  function prepare(text: string): SqliteStatement {
    const statement = statements.get(text) ?? decoding(file.prepare(text));
    if (text.length <= LONGEST_CACHED) statements.set(text, statement);
    return statement;
  }
  return {
    createDriver: () => new WritingDriver(file, prepare, limits),
    createQueryCompiler: () => new EncodingCompiler(),
    createAdapter: () => new TransactionalAdapter(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}

const DECODERS: Record<string, (stored: unknown) => unknown> = {
  timestamp: (stored) => new Date(stored as number),
  boolean: (stored) => stored === 1,
  json_text: (stored) => JSON.parse(stored as string),
};

type Row = Record<string, unknown>;

/** Gives back dates, booleans and JSON by each column's declared type, as PostgreSQL does. */
function decoding(statement: Sqlite.Statement<[readonly unknown[]], Row>): SqliteStatement {
  const decoders = (statement.reader ? statement.columns() : []).flatMap(({ name, type }) => {
    const decode = DECODERS[type?.toLowerCase() ?? ''];
    return decode ? [{ name, decode }] : [];
  });
  function decodeRow(row: Row): Row {
    for (const { name, decode } of decoders) if (row[name] !== null) row[name] = decode(row[name]);
    return row;
  }
  return {
    reader: statement.reader,
    run: (parameters) => statement.run(parameters),
    all: (parameters) => statement.all(parameters).map(decodeRow),
    iterate: (parameters) => statement.all(parameters).map(decodeRow).values(),
  };
}

class EncodingCompiler extends SqliteQueryCompiler {
  protected override addParameter(value: unknown): void {
    if (value instanceof Date || typeof value === 'boolean') super.addParameter(Number(value));
    else super.addParameter(isJson(value) ? JSON.stringify(value) : value);
  }

  protected override visitSelectModifier(node: Parameters<SqliteQueryCompiler['visitSelectModifier']>[0]): void {
    if (!/^(For|SkipLocked|NoWait)/.test(node.modifier ?? '')) super.visitSelectModifier(node);
  }
}

class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}
