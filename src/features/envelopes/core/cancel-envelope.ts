import type { Sender } from '../../../domain/access/caller.js';
import { cancel } from '../../../domain/envelopes/life-cycle.js';
import type { Context } from '../../context.js';
import { type IdempotencyClaim, writeOnce } from '../../upkeep/index.js';
import { changeEnvelope } from './change-envelope.js';

export function cancelEnvelope(
  context: Context,
  sender: Sender,
  envelopeId: string,
  reason: string | null,
  claim: IdempotencyClaim | null = null,
): Promise<{ replayed: boolean }> {
  return changeEnvelope(context, sender, envelopeId, (change) =>
    writeOnce(change.tx, claim, change.now, () => change.apply(cancel(change.state, reason, change.now))),
  );
}
