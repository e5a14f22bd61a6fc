import type { Delivery, Tx } from '../../../platform/database/index.js';
import { enqueue } from '../../../platform/jobs/index.js';

export const DELIVERY_JOB = 'webhook_delivery';

/** In the order given, which is the order in which one envelope's deliveries reach one receiver. */
export function queueDeliveries(
  tx: Tx,
  deliveries: Pick<Delivery, 'id' | 'webhookId' | 'envelopeId'>[],
  now: Date,
): Promise<void> {
  return enqueue(
    tx,
    deliveries.map(({ id, webhookId, envelopeId }) => ({
      kind: DELIVERY_JOB,
      subjectId: id,
      runAt: now,
      groupKey: webhookId,
      orderKey: `${webhookId}/${envelopeId}`,
    })),
  );
}
