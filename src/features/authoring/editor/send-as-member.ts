import type { Context } from '../../context.js';
import { type Edit, findEnvelope, sendDraft } from '../../envelopes/index.js';
import { type Author, assertMaySendFrom } from './choices.js';

/** A member still sees their own drafts in a unit that they have left, and must move them before sending. */
export async function sendAsMember(
  context: Context,
  { member, envelopeId, version }: Edit & { member: Author },
): Promise<void> {
  const { envelope } = await findEnvelope(context.db.query, member, envelopeId);
  if (!envelope.sentAt) assertMaySendFrom(member, envelope.unitId);
  await sendDraft(context, member, envelopeId, { onSealFailure: 'refuse', version });
}
