import { setImmediate } from 'node:timers/promises';
import type { MemberCaller } from '../../../domain/access/caller.js';
import { inBatches, type Tx } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { auditWebhook } from './announce.js';
import { type DeliveryFilter, type DeliveryTarget, readDelivery, selectDeliveries } from './find-deliveries.js';
import { findWebhook, type Manager } from './find-webhooks.js';
import { queueDeliveries } from './queue.js';
import { assertOn, findStanding, type Standing, whyOff } from './standing.js';

export async function resendDelivery(
  { clock }: Context,
  tx: Tx,
  manager: Manager,
  target: DeliveryTarget,
): Promise<void> {
  if (target.webhookId !== undefined) await findWebhook(tx, manager, target.webhookId);
  const { id, webhookId } = await readDelivery(tx, manager, target);
  const webhook = await findStanding(tx, webhookId);
  assertOn(webhook);
  await requeue(tx, manager, webhook, [id], clock.now());
}

export interface Resent {
  resent: number;
  /** Those whose webhook is off or deleted. */
  skipped: number;
}

/** Oldest first. It is refused if all that the filter finds belong to webhooks that are off. */
export async function resendDeliveries(
  { db, clock }: Context,
  member: MemberCaller,
  filter: DeliveryFilter,
): Promise<Resent> {
  const matching = selectDeliveries(db.query, member, filter).clearSelect();
  const found = await matching.select(['deliveries.id', 'deliveries.webhookId']).orderBy('deliveries.id').execute();
  const counts = { resent: 0, skipped: 0 };
  let off: Standing | null = null;
  for (const webhookId of new Set(found.map((one) => one.webhookId))) {
    const ids = found.filter((one) => one.webhookId === webhookId).map(({ id }) => id);
    const webhook = await findStanding(db.query, webhookId);
    if (whyOff(webhook)) {
      off = webhook;
      counts.skipped += ids.length;
      continue;
    }
    // A transaction for each batch, and a pause after it, so that a large backlog doesn't keep signers waiting.
    for (const batch of inBatches(ids)) {
      counts.resent += await db.transact((tx) => requeue(tx, member, webhook, batch, clock.now()));
      await setImmediate();
    }
  }
  if (off && counts.resent === 0) assertOn(off);
  return counts;
}

async function requeue(tx: Tx, manager: Manager, webhook: Standing, ids: string[], now: Date): Promise<number> {
  const requeued = await tx
    .updateTable('deliveries')
    .set((row) => ({ status: 'pending', round: row('round', '+', 1), tries: 0, nextAttemptAt: now }))
    .where('id', 'in', ids)
    .returning(['id', 'webhookId', 'envelopeId'])
    .execute();
  const oldestFirst = requeued.toSorted((one, other) => (one.id < other.id ? -1 : 1));
  await queueDeliveries(tx, oldestFirst, now);
  await auditWebhook(tx, manager, webhook, { verb: 'resent', facts: { deliveries: requeued.length } }, now);
  return requeued.length;
}
