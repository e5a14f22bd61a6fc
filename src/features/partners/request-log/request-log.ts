import { inBatches, type LoggedRequest, type Queries } from '../../../platform/database/index.js';
import { isOutage } from '../../../platform/outages.js';
import type { Context } from '../../context.js';

const FLUSH_MS = 500;
const MOST_WAITING = 20_000;

/** Gathers requests in memory and writes them in batches, so that a read costs no durable write of its own. */
export class RequestLog {
  private waiting: LoggedRequest[] = [];
  private flushing: Promise<void> = Promise.resolve();
  private timer: NodeJS.Timeout | null = null;

  constructor(private readonly context: Context) {}

  add(entry: LoggedRequest): void {
    if (this.waiting.length < MOST_WAITING) this.waiting.push(entry);
    this.flushSoon();
  }

  /** Writes what is waiting. Call it once more after the last request. */
  flush(): Promise<void> {
    if (this.timer) clearTimeout(this.timer);
    this.timer = null;
    this.flushing = this.flushing.then(() => this.write());
    return this.flushing;
  }

  private flushSoon(): void {
    this.timer ??= setTimeout(() => void this.flush(), FLUSH_MS).unref();
  }

  /** Entries that can't be written wait for the next batch. */
  private async write(): Promise<void> {
    const entries = this.waiting.splice(0);
    if (entries.length === 0) return;
    try {
      await this.context.db.transact(async (tx) => {
        for (const batch of inBatches(entries)) {
          await tx
            .insertInto('loggedRequests')
            .values(batch)
            .onConflict((conflict) => conflict.doNothing())
            .execute();
        }
      });
      await this.noteLastUses(entries);
    } catch (err) {
      this.context.log.error({ err }, 'The integration log could not be written');
      if (isOutage(err)) this.waiting = [...entries, ...this.waiting].slice(0, MOST_WAITING);
    }
  }

  // Each statement updates one row, so this can never take part in a deadlock.
  private async noteLastUses(entries: LoggedRequest[]): Promise<void> {
    const accepted = entries.filter(({ status }) => status !== 401);
    const latest = new Map(accepted.map((entry) => [entry.credentialId, entry]));
    for (const entry of latest.values()) await noteLastUse(this.context.db.query, entry);
  }
}

async function noteLastUse(
  queries: Queries,
  { credentialKind, credentialId, at, address }: LoggedRequest,
): Promise<void> {
  const isKey = credentialKind === 'api_key';
  await queries
    .updateTable(isKey ? 'apiKeys' : 'applications')
    .set(isKey ? { lastUsedAt: at } : { lastUsedAt: at, lastUsedFrom: address })
    .where('id', '=', credentialId)
    .where((row) => row('lastUsedAt', 'is', null).or('lastUsedAt', '<=', at))
    .execute();
}
