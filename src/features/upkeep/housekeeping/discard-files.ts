import { storageKeysOf } from '../../../domain/envelopes/input-formats.js';
import { after, MINUTE } from '../../../domain/time.js';
import type { Tx } from '../../../platform/database/index.js';
import { enqueue, type JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { removalsAreHeld } from './removal-hold.js';

const KIND = 'discard_file';

/** Removes files once the transaction that stops naming them commits, even if the process dies just after. */
export function discardFiles(tx: Tx, files: { storageKey: string | null }[], now: Date): Promise<void> {
  const keys = new Set(files.flatMap(storageKeysOf));
  return enqueue(
    tx,
    [...keys].map((subjectId) => ({ kind: KIND, subjectId, runAt: now })),
  );
}

export function discardFileJob(context: Context): JobKind {
  return {
    kind: KIND,
    slots: 2,
    async run({ subjectId }) {
      if (await removalsAreHeld(context)) return after(context.clock.now(), MINUTE);
      await context.storage.remove(subjectId);
      return undefined;
    },
  };
}
