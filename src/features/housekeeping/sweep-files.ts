import { after, DAY } from '../../domain/time.js';
import type { JobKind } from '../../platform/jobs/index.js';
import type { Context } from '../context.js';
import { findUnnamedFiles, mayAwaitItsRow } from './unnamed-files.js';

const FILES_IN_THE_LOG = 20;

/**
 * Removes only what was never written to its end, which no row can have named. A whole file with no row is reported and
 * kept: nothing here can tell a crash before the commit from a database that was put back to before it.
 */
export function sweepJob(context: Context): JobKind {
  return { kind: 'sweep_files', slots: 1, everyMs: DAY, run: () => sweep(context) };
}

async function sweep(context: Context): Promise<undefined> {
  const { storage, clock, log } = context;
  await storage.removeDrafts?.(after(clock.now(), -DAY));
  const unnamed = (await findUnnamedFiles(context)).filter((file) => !mayAwaitItsRow(file, clock.now()));
  if (unnamed.length === 0) return;
  log.error(
    { count: unnamed.length, newest: unnamed.slice(0, FILES_IN_THE_LOG).map(({ storageKey }) => storageKey) },
    'No row names these stored files, so the database may be older than they are. All are kept. Run "chancela doctor"',
  );
}
