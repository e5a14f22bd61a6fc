import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import type { Log } from '../log.js';
import type { Pool } from './postgres-pool.js';

const RECONNECT_MS = 2000;

/** Hears a channel until `signal` aborts, through as many connections as that takes. */
export async function listen(
  { pool, log, signal }: { pool: Pool; log: Log; signal: AbortSignal },
  channel: string,
  onHeard: () => void,
): Promise<void> {
  async function listenUntilLost(): Promise<void> {
    const { client, query, release } = await pool.connect();
    try {
      client.on('notification', onHeard);
      await Promise.all([once(client, 'end', { signal }), query(`listen ${channel}`)]);
    } finally {
      release(true);
    }
  }
  while (!signal.aborted) {
    await listenUntilLost().catch((err) => signal.aborted || log.warn({ err }, 'New jobs are found by polling alone'));
    await Promise.allSettled([pause(RECONNECT_MS, null, { signal })]);
  }
}
