import { SYSTEM } from '../../../domain/access/caller.js';
import { expire } from '../../../domain/envelopes/life-cycle.js';
import { COLLECTING_STATUSES } from '../../../domain/envelopes/statuses.js';
import { SECOND } from '../../../domain/time.js';
import type { JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { changeEnvelope } from './change-envelope.js';

// Default deadlines all fall at midnight. Small batches let requests in between.
const BATCH = 25;

export function expiryJob(context: Context): JobKind {
  return {
    kind: 'expire_envelopes',
    slots: 1,
    everyMs: 10 * SECOND,
    async run() {
      const overdue = await context.db.query
        .selectFrom('envelopes')
        .select('id')
        .where('status', 'in', COLLECTING_STATUSES)
        .where('expiresAt', '<', context.clock.now())
        .limit(BATCH)
        .execute();
      for (const { id } of overdue) {
        await changeEnvelope(context, SYSTEM, id, (change) => change.apply(expire(change.state, change.now)));
      }
      return overdue.length === BATCH ? context.clock.now() : undefined;
    },
  };
}
