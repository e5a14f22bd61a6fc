import { SYSTEM } from '../../../domain/access/caller.js';
import { after, SECOND } from '../../../domain/time.js';
import type { Delivery, Tx, Webhook } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { raiseNotice } from '../../workspaces/index.js';
import { auditWebhook, noticeAbout } from './announce.js';
import type { Attempt } from './post-message.js';

type Progress = Pick<Delivery, 'status' | 'tries' | 'nextAttemptAt'>;

/** Keeps the attempt and what follows from it, and resolves to the time of the next one, if any. */
export function recordAttempt(context: Context, attempted: Delivery, attempt: Attempt): Promise<Date | undefined> {
  return context.db.transact(async (tx) => {
    const webhook = await tx
      .selectFrom('webhooks')
      .selectAll()
      .where('id', '=', attempted.webhookId)
      .forNoKeyUpdate()
      .executeTakeFirstOrThrow();
    const delivery = await tx
      .selectFrom('deliveries')
      .select(['id', 'round', 'tries', 'attempts', 'nextAttemptAt'])
      .where('id', '=', attempted.id)
      .forNoKeyUpdate()
      .executeTakeFirst();
    // Its envelope was deleted while the receiver answered.
    if (!delivery) return undefined;

    const overtaken = delivery.round !== attempted.round || delivery.tries !== attempted.tries;
    const progress = overtaken ? null : progressAfter(context, delivery.tries, attempt);
    const number = delivery.attempts + 1;
    const last = { lastAttemptAt: attempt.at, lastHttpStatus: attempt.httpStatus, lastError: attempt.error };
    await tx
      .insertInto('deliveryAttempts')
      .values({ deliveryId: delivery.id, number, ...attempt })
      .execute();
    await tx
      .updateTable('deliveries')
      .set({ attempts: number, url: attempt.url, ...last, ...progress })
      .where('id', '=', delivery.id)
      .execute();
    await recordHealth(context, tx, webhook, attempt, progress?.status === 'dead');
    return (progress ?? delivery).nextAttemptAt ?? undefined;
  });
}

function progressAfter({ settings, clock }: Context, earlierTries: number, { error }: Attempt): Progress {
  const tries = earlierTries + 1;
  if (error === null) return { status: 'delivered', tries, nextAttemptAt: null };
  const wait = settings.webhookRetrySeconds[earlierTries];
  if (wait === undefined) return { status: 'dead', tries, nextAttemptAt: null };
  return { status: 'failed', tries, nextAttemptAt: after(clock.now(), wait * SECOND) };
}

async function recordHealth(
  context: Context,
  tx: Tx,
  webhook: Webhook,
  attempt: Attempt,
  died: boolean,
): Promise<void> {
  const { at, error } = attempt;
  const update = tx.updateTable('webhooks').where('id', '=', webhook.id);
  const lastSeen = error === null ? { lastSuccessAt: at } : { lastFailureAt: at };
  // An attempt that ends after the webhook was turned off does not change its count of failures.
  const counts = webhook.status === 'active' && (died || error === null);
  const failureCount = died ? webhook.failureCount + 1 : 0;
  await update.set({ ...lastSeen, ...(counts && { failureCount }) }).execute();
  if (!counts || failureCount < context.settings.webhookDisableAfter) return;

  const now = context.clock.now();
  await update
    .set({
      status: 'suspended',
      turnedOffAt: now,
      turnedOffReason: error,
      version: webhook.version + 1,
      updatedAt: now,
    })
    .execute();
  const facts = { dead_deliveries: failureCount, last_error: error };
  await raiseNotice(tx, noticeAbout(webhook, facts), now);
  await auditWebhook(tx, SYSTEM, webhook, { verb: 'turned_off', facts }, now);
}
