// A partner's system reads no version, so its changes are made on the envelope as it then is.

import type { Sender } from '../../../domain/access/caller.js';
import { readDeadline } from '../../../domain/envelopes/deadlines.js';
import { signerIn } from '../../../domain/envelopes/life-cycle.js';
import { extendDeadline } from '../../../domain/envelopes/mending.js';
import { assertLinkCanArrive, returnsLinksTo } from '../../../domain/envelopes/returned-links.js';
import { assertNotClosed } from '../../../domain/envelopes/statuses.js';
import { readId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { type IdempotencyClaim, writeOnce } from '../../upkeep/index.js';
import { findWorkspace } from '../../workspaces/index.js';
import { changeEnvelope } from './change-envelope.js';
import { applyCorrection, type GivenIdentity } from './correct-signer.js';

/** Answers with the new link, by signer, if one was made. */
export function correctForPartner(
  context: Context,
  sender: Sender,
  envelopeId: string,
  signerId: string,
  given: GivenIdentity,
): Promise<ReadonlyMap<string, string>> {
  return changeEnvelope(context, sender, envelopeId, async (change) => {
    const { envelope } = change.state;
    await applyCorrection(context, change, { signerId, given, linkGivenToSender: returnsLinksTo(sender, envelope) });
    assertLinkCanArrive(envelope, signerIn(change.state, readId(signerId)), 'notification_channel');
    return change.links;
  });
}

export function extendForPartner(
  context: Context,
  sender: Sender,
  envelopeId: string,
  deadline: string,
  claim: IdempotencyClaim | null,
): Promise<{ replayed: boolean }> {
  return changeEnvelope(context, sender, envelopeId, (change) => {
    const { tx, now, state } = change;
    return writeOnce(tx, claim, now, async () => {
      assertNotClosed(state.envelope, now);
      const { timezone } = await findWorkspace(tx, sender.workspaceId);
      const expiresAt = readDeadline(deadline, timezone, now);
      if (expiresAt.getTime() !== state.envelope.expiresAt?.getTime())
        change.apply(extendDeadline(state, expiresAt, now));
    });
  });
}
