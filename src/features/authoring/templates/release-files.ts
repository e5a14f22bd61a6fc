import { after, HOUR } from '../../../domain/time.js';
import type { Tx } from '../../../platform/database/index.js';
import { enqueue, type JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { discardFiles, findHeldFile } from '../../upkeep/index.js';

const KIND = 'release_template_file';

/**
 * Records that a template let go of these files. They stay an hour, for a request that read the template just before
 * and is about to duplicate it, check a bulk send against it or make an envelope from it.
 */
export function releaseFiles(tx: Tx, files: { storageKey: string }[], now: Date): Promise<void> {
  const keys = new Set(files.map(({ storageKey }) => storageKey));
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
      const held = await findHeldFile(db.query, storageKey);
      // A duplicate records a release of its own when it lets go. A bulk send doesn't, so it is waited for.
      if (held) return held.holder === 'template' ? undefined : after(clock.now(), HOUR);
      await db.transact((tx) => discardFiles(tx, [{ storageKey }], clock.now()));
      return undefined;
    },
  };
}
