import type { MemberCaller } from '../../../domain/access/caller.js';
import { invitedSigner } from '../../../domain/envelopes/invitations.js';
import { readId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { changeEnvelope } from './change-envelope.js';

/** A new link for the member to pass on. The trail says that they held one. */
export function shareLink(
  context: Context,
  member: MemberCaller,
  envelopeId: string,
  signerId: string,
): Promise<string> {
  return changeEnvelope(context, member, envelopeId, (change) => {
    const { id } = invitedSigner(change.state, readId(signerId), change.now);
    change.record({ type: 'link_shared', signerId: id, data: {} });
    return change.links.get(id) ?? '';
  });
}
