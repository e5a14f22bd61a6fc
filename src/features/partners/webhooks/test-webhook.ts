import { newId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { findWritten, type IdempotencyClaim, type Written, writeOnce } from '../../upkeep/index.js';
import { auditWebhook } from './announce.js';
import { findWebhook, type Manager } from './find-webhooks.js';
import { formatOf } from './formats/index.js';
import { type Outcome, postMessage } from './post-message.js';
import { assertOn } from './standing.js';

/** Sends a signed `ping` at once. It leaves no delivery and counts as no failure. */
export async function testWebhook(context: Context, manager: Manager, webhookId: string): Promise<Outcome> {
  const webhook = await findWebhook(context.db.query, manager, webhookId);
  if (webhook.applicationActive === false) assertOn(webhook);
  const id = newId();
  const body = JSON.stringify(formatOf(webhook).pingBody(id, webhook, context.clock.now()));
  const { httpStatus, durationMs, error } = await postMessage(context, webhook, { id, event: 'ping', body });
  const act = { verb: 'tested', facts: { http_status: httpStatus } } as const;
  await context.db.transact((tx) => auditWebhook(tx, manager, webhook, act, context.clock.now()));
  return { httpStatus, durationMs, error };
}

/** A repeat gets the first call's outcome. No transaction may wait for a receiver, so calls that overlap both ping. */
export async function testEndpointOnce(
  context: Context,
  manager: Manager,
  webhookId: string,
  claim: IdempotencyClaim | null,
): Promise<Written<Outcome>> {
  const { db, clock } = context;
  const earlier = await findWritten<Outcome>(db.query, claim, clock.now());
  if (earlier) return earlier;
  const outcome = await testWebhook(context, manager, webhookId);
  return db.transact((tx) => writeOnce(tx, claim, clock.now(), () => outcome));
}
