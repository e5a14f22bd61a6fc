import { after, DAY, HOUR } from '../../../domain/time.js';
import type { JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';

const BATCH = 2000;

export function oldestKept(now: Date): Date {
  return after(now, -30 * DAY);
}

export function requestLogExpiryJob({ db, clock }: Context): JobKind {
  return {
    kind: 'forget_logged_requests',
    slots: 1,
    everyMs: HOUR,
    async run() {
      const old = db.query.selectFrom('loggedRequests').select('id').where('at', '<', oldestKept(clock.now()));
      const { numDeletedRows } = await db.query
        .deleteFrom('loggedRequests')
        .where('id', 'in', old.limit(BATCH))
        .executeTakeFirstOrThrow();
      return numDeletedRows >= BATCH ? clock.now() : undefined;
    },
  };
}
