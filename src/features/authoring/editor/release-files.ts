import { storageKeysOf } from '../../../domain/envelopes/input-formats.js';
import { after, HOUR } from '../../../domain/time.js';
import type { Tx } from '../../../platform/database/index.js';
import { enqueue, type JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { discardFiles, findHeldFile } from '../../upkeep/index.js';

const KIND = 'release_template_file';

/**
 * Records that a template or a draft let go of these files. They stay an hour, so that the removal can be undone, and
 * for a request that read the template just before and is about to duplicate it or make an envelope from it.
 */
export function releaseFiles(tx: Tx, files: { storageKey: string }[], now: Date): Promise<void> {
  const keys = new Set(files.flatMap(storageKeysOf));
  return enqueue(
    tx,
    [...keys].map((subjectId) => ({ kind: KIND, subjectId, runAt: after(now, HOUR) })),
  );
}

export function releaseFileJob({ db, clock }: Context): JobKind {
  return {
    kind: KIND,
    slots: 1,
    async run({ subjectId: storageKey }) {
      // First, so that nothing can take the file back once it is found to be free.
      await db.transact((tx) =>
        tx
          .deleteFrom('removedFiles')
          .where((row) => row.or({ storageKey, uploadStorageKey: storageKey }))
          .execute(),
      );
      const held = await findHeldFile(db.query, storageKey);
      // A duplicate or a draft records a removal of its own when it lets go. A bulk send doesn't, so it is waited for.
      if (held) return held.holder === 'bulk_send' ? after(clock.now(), HOUR) : undefined;
      await db.transact((tx) => discardFiles(tx, [{ storageKey }], clock.now()));
      return undefined;
    },
  };
}
