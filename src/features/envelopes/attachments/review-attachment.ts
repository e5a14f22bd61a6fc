import type { Sender } from '../../../domain/access/caller.js';
import { complete } from '../../../domain/envelopes/life-cycle.js';
import { assertNotClosed } from '../../../domain/envelopes/statuses.js';
import { Refusal } from '../../../domain/errors.js';
import { type Attachment, allRequiredVerified } from '../../../domain/signing/attachments.js';
import type { Context } from '../../context.js';
import { attachmentIn, changeEnvelope, findAttachments } from '../core/index.js';

/** `sha256` is that of the file that the reviewer looked at, which the signer may have replaced since. */
export type Verdict = { sha256?: string } & ({ status: 'verified' } | { status: 'rejected'; reason: string });

export function reviewAttachment(
  context: Context,
  reviewer: Sender,
  envelopeId: string,
  attachmentId: string,
  verdict: Verdict,
): Promise<void> {
  return changeEnvelope(context, reviewer, envelopeId, async (change) => {
    const { tx, now, state } = change;
    const attachments = await findAttachments(tx, state.envelope);
    const { id, signerId, label, status, sha256 } = attachmentIn(attachments, attachmentId);
    assertNotClosed(state.envelope, now);
    if (status !== 'uploaded')
      throw new Refusal('invalid_state', `The attachment is ${status}, so there is nothing to review.`);
    if (verdict.sha256 && verdict.sha256 !== sha256)
      throw new Refusal('stale_version', 'The signer has sent another file. Look at it first.');

    const review = {
      status: verdict.status,
      reviewedAt: now,
      rejectionReason: verdict.status === 'rejected' ? verdict.reason : null,
    };
    await tx.updateTable('attachments').set(review).where('id', '=', id).execute();
    change.record({ type: `attachment_${verdict.status}`, signerId, data: { attachment_id: id, label } });
    const reviewed = attachments.map((one): Attachment => (one.id === id ? { ...one, ...review } : one));
    if (state.envelope.status === 'awaiting_review' && allRequiredVerified(reviewed))
      change.apply(complete(state, now));
  });
}
