import { setTimeout as pause } from 'node:timers/promises';
import type Sqlite from 'better-sqlite3';
import { CompiledQuery, type DatabaseConnection, type QueryResult, SqliteDriver, type SqliteStatement } from 'kysely';
import { Outage } from '../outages.js';
import type { WaitLimits } from './wait-limits.js';

const LONGEST_PAUSE_MS = 50;
// The first changes with other processes' commits, and the second with our own.
const WRITES_SO_FAR = 'select data_version, total_changes() from pragma_data_version';

/** SQLite's own wait for another process's lock would stop the event loop, so the waiting is done here. */
export class WritingDriver extends SqliteDriver {
  private readonly usualSync: unknown;

  constructor(
    private readonly file: Sqlite.Database,
    prepare: (text: string) => SqliteStatement,
    private readonly limits: WaitLimits,
  ) {
    super({ database: { prepare, close() {} } });
    this.usualSync = file.pragma('synchronous', { simple: true });
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    return {
      executeQuery: (query) => this.executeWhenFree(connection, query),
      streamQuery: (query, chunkSize) => connection.streamQuery(query, chunkSize),
    };
  }

  /** Taking the write lock at once is what serialises transactions, in place of row locks. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }

  /** A full disk rolls back by itself, and a second rollback would hide that error behind its own. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.file.inTransaction) await super.rollbackTransaction(connection);
  }

  private async executeWhenFree<Row>(connection: DatabaseConnection, query: CompiledQuery): Promise<QueryResult<Row>> {
    const standsAlone = !this.file.inTransaction;
    const hasRunOut = this.patience();
    for (let pauseMs = 1; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      try {
        return await connection.executeQuery<Row>(query);
      } catch (cause) {
        if (!standsAlone || !(cause as NodeJS.ErrnoException).code?.startsWith('SQLITE_BUSY')) throw cause;
        if (hasRunOut()) throw new Outage(`Another process holds the write lock of ${this.file.name}.`, { cause });
      }
      await this.stepAside(pauseMs);
    }
  }

  /**
   * SQLite keeps no queue, so a writer may lose the lock many times to others that are making progress. The lock's
   * limit starts again whenever someone has written, up to the limit on a statement.
   */
  private patience(): () => boolean {
    const startedAt = performance.now();
    let last = { writes: '', at: startedAt };
    return () => {
      const now = performance.now();
      const writes = String(this.file.prepare(WRITES_SO_FAR).raw().get());
      if (writes !== last.writes) last = { writes, at: now };
      return now - last.at > this.limits.lockMs || now - startedAt > this.limits.statementMs;
    };
  }

  /**
   * Lets others use the one connection while we wait. They get the usual sync setting, even if the waiter had turned it
   * off.
   */
  private async stepAside(ms: number): Promise<void> {
    const ownSync = this.file.pragma('synchronous', { simple: true });
    this.file.pragma(`synchronous = ${this.usualSync}`);
    await super.releaseConnection();
    await pause(ms);
    await super.acquireConnection();
    this.file.pragma(`synchronous = ${ownSync}`);
  }
}
