import pLimit, { type LimitFunction } from 'p-limit';
import { Outage } from '../outages.js';
import type { Engine } from './engine.js';

/**
 * A transaction that waits for a lock holds a connection. So those that want the same row wait here instead, one
 * behind the other, and all together never take the connections that are kept for reads.
 */
export function takingTurns(atOnce: number, waitMs: number): Engine['inTurn'] {
  const all = pLimit(atOnce);
  const rows = new Map<string, { line: LimitFunction; members: number }>();

  async function behindRivals(rowId: string, work: () => Promise<void>): Promise<void> {
    const row = rows.get(rowId) ?? { line: pLimit(1), members: 0 };
    rows.set(rowId, row);
    row.members++;
    await row.line(work);
    if (--row.members === 0) rows.delete(rowId);
  }

  return (rowId, transaction) =>
    new Promise((resolve, reject) => {
      let late = false;
      const deadline = setTimeout(() => {
        late = true;
        reject(new Outage('A transaction waited too long for its turn at the database.'));
      }, waitMs);
      const begin = (): Promise<void> =>
        all(async () => {
          clearTimeout(deadline);
          if (!late) await transaction().then(resolve, reject);
        });
      void (rowId ? behindRivals(rowId, begin) : begin());
    });
}
