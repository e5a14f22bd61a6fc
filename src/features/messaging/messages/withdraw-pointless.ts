import type { EventType } from '../../../domain/envelopes/events.js';
import { linksEndedBy } from '../../../domain/signing/links.js';
import type { Message, Queries } from '../../../platform/database/index.js';
import type { Context, Listener } from '../../context.js';
import { updateQueued } from './settle-message.js';
import { isStillOfUse } from './still-of-use.js';

const ENDINGS: EventType[] = ['signer_signed', 'envelope_declined', 'envelope_canceled', 'envelope_expired'];

export async function withdrawIfPointless(
  { secrets, clock }: Context,
  queries: Queries,
  message: Message,
): Promise<boolean> {
  const now = clock.now();
  if (await isStillOfUse(queries, secrets, message, now)) return false;
  await updateQueued(queries, message, { status: 'withdrawn', encryptedSecret: null, finishedAt: now });
  return true;
}

/** Each message is weighed before it is tried. Doing it here too keeps screens from promising one that will not go. */
export const withdrawPointless: Listener = async (context, tx, happenings) => {
  const causes = happenings.filter(({ event }) => ENDINGS.includes(event.type) || linksEndedBy(event));
  if (causes.length === 0) return;
  const queued = await tx
    .selectFrom('messages')
    .selectAll()
    .where((row) => row.and({ envelopeId: happenings[0].envelope.id, status: 'queued' }))
    .execute();
  for (const message of queued) {
    const isTouched = causes.some(({ event }) => !event.signerId || event.signerId === message.signerId);
    if (isTouched) await withdrawIfPointless(context, tx, message);
  }
};
