import type { MemberCaller } from '../../../domain/access/caller.js';
import { presentContact } from '../../../domain/envelopes/channels.js';
import type { EnvelopeState } from '../../../domain/envelopes/envelope.js';
import { remind } from '../../../domain/envelopes/invitations.js';
import { signerIn } from '../../../domain/envelopes/life-cycle.js';
import { pauseAfterReminder } from '../../../domain/envelopes/reminders.js';
import { Refusal } from '../../../domain/errors.js';
import { SECOND } from '../../../domain/time.js';
import type { Queries } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { assertChannelsConfigured } from '../../workspaces/index.js';
import { changeEnvelope, type EnvelopeChange } from '../core/index.js';
import { lastReminded } from './last-reminded.js';

/**
 * When each signer who has just been reminded, by hand or not, may be reminded again. One who has signed is
 * reminded only of a file that they owe.
 */
export async function reminderPauses(
  queries: Queries,
  { envelope, signers }: EnvelopeState,
  now: Date,
): Promise<Map<string, Date>> {
  const reminded = await lastReminded(queries, envelope.id);
  const askedForFile = await lastReminded(queries, envelope.id, 'upload_link_requested');
  const pauses = signers.flatMap(({ id, status }) => {
    const at = (status === 'signed' ? askedForFile : reminded).get(id);
    const end = at && pauseAfterReminder(at, now);
    return end ? [[id, end] as const] : [];
  });
  return new Map(pauses);
}

export async function assertNoPause({ tx, state, now }: EnvelopeChange, signerId: string): Promise<void> {
  const pauseEnd = (await reminderPauses(tx, state, now)).get(signerId);
  if (!pauseEnd) return;
  const meta = { retry_after_seconds: Math.ceil((pauseEnd.getTime() - now.getTime()) / SECOND) };
  throw new Refusal('rate_limited', 'This signer was reminded less than an hour ago.', { meta });
}

export function remindSigner(context: Context, member: MemberCaller, envelopeId: string, id: string): Promise<void> {
  const signerId = readId(id);
  return changeEnvelope(context, member, envelopeId, async (change) => {
    const { tx, state, now } = change;
    const step = remind(state, signerId, now);
    const reached = [presentContact(signerIn(state, signerId))];
    await assertChannelsConfigured(tx, member.workspaceId, reached, () => 'signer');
    await assertNoPause(change, signerId);
    change.apply(step);
  });
}
