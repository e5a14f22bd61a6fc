import { after, DAY, HOUR } from '../../../domain/time.js';
import type { JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';

/** Erases what was kept for a provider's report: a message's link or code after a day, and a test message after a week. */
export function forgetReportsJob({ db, clock }: Context): JobKind {
  return {
    kind: 'forget_reports',
    slots: 1,
    everyMs: HOUR,
    async run() {
      const now = clock.now();
      await db.query
        .updateTable('messages')
        .set({ encryptedSecret: null })
        .where('encryptedSecret', 'is not', null)
        .where('finishedAt', '<', after(now, -DAY))
        .execute();
      await db.query
        .deleteFrom('channelTrials')
        .where('createdAt', '<', after(now, -7 * DAY))
        .execute();
      return undefined;
    },
  };
}
