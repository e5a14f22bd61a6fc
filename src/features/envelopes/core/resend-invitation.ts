import type { Sender } from '../../../domain/access/caller.js';
import { presentContact } from '../../../domain/envelopes/channels.js';
import { resend } from '../../../domain/envelopes/invitations.js';
import { signerIn } from '../../../domain/envelopes/life-cycle.js';
import { assertLinkCanArrive, returnsLinksTo } from '../../../domain/envelopes/returned-links.js';
import { readId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { changeEnvelope } from './change-envelope.js';

/** Ends the signer's links and mails a new one, which it answers with, by signer. */
export function resendInvitation(
  context: Context,
  sender: Sender,
  envelopeId: string,
  givenSignerId: string,
): Promise<ReadonlyMap<string, string>> {
  const signerId = readId(givenSignerId);
  return changeEnvelope(context, sender, envelopeId, async (change) => {
    const rejected = await change.tx
      .selectFrom('attachments')
      .select('id')
      .where((row) => row.and({ envelopeId: change.state.envelope.id, signerId, status: 'rejected' }))
      .execute();
    const { envelope } = change.state;
    const resending = {
      signerId,
      owesAttachment: rejected.length > 0,
      linkGivenToSender: returnsLinksTo(sender, envelope),
    };
    change.apply(resend(change.state, resending, change.now));
    if (sender.kind === 'api_key')
      assertLinkCanArrive(envelope, presentContact(signerIn(change.state, signerId)), 'notification_channel');
    return change.links;
  });
}
