import { after, DAY, HOUR } from '../../../domain/time.js';
import { enqueue, type JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { findUnnamedFiles, mayAwaitItsRow } from './unnamed-files.js';

const KIND = 'sweep_files';
const FILES_IN_THE_LOG = 20;

/**
 * Removes only what was never written to its end, which no row can have named. A whole file with no row is reported and
 * kept: nothing here can tell a crash before the commit from a database that was put back to before it.
 */
export function sweepJob(context: Context): JobKind {
  const startedAt = context.clock.now();
  return { kind: KIND, slots: 1, everyMs: DAY, run: () => sweep(context, startedAt) };
}

/** A database is put back while the server is stopped, so each start is the time to look. */
export function queueSweep({ db, clock }: Context): Promise<void> {
  return db.transact((tx) => enqueue(tx, [{ kind: KIND, subjectId: '', runAt: clock.now() }]));
}

async function sweep(context: Context, startedAt: Date): Promise<Date | undefined> {
  const { storage, clock, log } = context;
  // The system's clock stamps files. By any other, one that is being written could look old, and its upload would fail.
  await storage.removeDrafts?.(after(new Date(), -DAY));
  const files = await findUnnamedFiles(context);
  const now = clock.now();
  const unnamed = files.filter((file) => !mayAwaitItsRow(file, now));
  if (unnamed.length > 0) {
    log.error(
      { count: unnamed.length, newest: unnamed.slice(0, FILES_IN_THE_LOG).map(({ storageKey }) => storageKey) },
      'No row names these stored files, so the database may be older than they are. All are kept. Run "chancela doctor"',
    );
  }
  return files.some((file) => mayAwaitItsRow(file, now) && file.writtenAt < startedAt) ? after(now, HOUR) : undefined;
}
