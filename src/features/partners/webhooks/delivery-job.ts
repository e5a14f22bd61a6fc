import type { Delivery } from '../../../platform/database/index.js';
import type { JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { postMessage } from './post-message.js';
import { DELIVERY_JOB } from './queue.js';
import { recordAttempt } from './record-attempt.js';
import { findStanding, whyOff } from './standing.js';

export function deliveryJob(context: Context): JobKind {
  return {
    kind: DELIVERY_JOB,
    // A slot costs only a socket, so there are enough for dozens of receivers to hang at once.
    slots: 512,
    slotsPerGroup: () => 8,
    run: ({ subjectId }) => attemptIfOwed(context, subjectId),
  };
}

async function attemptIfOwed(context: Context, deliveryId: string): Promise<Date | undefined> {
  const { db, clock } = context;
  const delivery = await db.query.selectFrom('deliveries').selectAll().where('id', '=', deliveryId).executeTakeFirst();
  if (!delivery?.nextAttemptAt) return undefined;
  const now = clock.now();
  const clockWasPutBack = delivery.lastAttemptAt !== null && delivery.lastAttemptAt > now;
  // A worker recorded a failed attempt and died before it could reschedule the job.
  if (delivery.tries > 0 && delivery.nextAttemptAt > now && !clockWasPutBack) return delivery.nextAttemptAt;
  const webhook = await findStanding(db.query, delivery.webhookId);
  const off = whyOff(webhook);
  if (off) return giveUp(context, delivery, off);
  return recordAttempt(context, delivery, await postMessage(context, webhook, delivery));
}

/** The receiver is not at fault, so this doesn't count against it. */
async function giveUp({ db }: Context, { id, round }: Delivery, reason: string): Promise<undefined> {
  await db.query
    .updateTable('deliveries')
    .set({ status: 'dead', lastError: reason, nextAttemptAt: null })
    .where((row) => row.and({ id, round }))
    .execute();
}
