import type { Envelope, Locale } from '../../../domain/envelopes/envelope.js';
import { sameAddress } from '../../../domain/envelopes/parties.js';
import type { MessageFacts, Queries } from '../../../platform/database/index.js';
import type { NewMessage } from './queue-messages.js';

/** The completion mail for each observer's address, unless one of `toParties` already takes the copy there. */
export function observerCopies(
  { id, workspaceId, observers }: Envelope,
  toParties: NewMessage[],
  { facts, locale }: { facts: MessageFacts; locale: Locale },
): NewMessage[] {
  const copies: NewMessage[] = [];
  for (const { name, email } of observers) {
    if ([...toParties, ...copies].some(({ recipientAddress }) => sameAddress(recipientAddress, email))) continue;
    copies.push({
      workspaceId,
      envelopeId: id,
      kind: 'completion',
      recipientName: name,
      recipientAddress: email,
      locale,
      facts: { ...facts, toObserver: true },
      secret: null,
    });
  }
  return copies;
}

/** The addresses of those whose copy was given up on. */
export async function unreachedObservers(queries: Queries, { id, status, observers }: Envelope): Promise<string[]> {
  if (status !== 'completed' || observers.length === 0) return [];
  const failed = await queries
    .selectFrom('messages')
    .select('recipientAddress')
    .where((row) => row.and({ envelopeId: id, kind: 'completion', status: 'failed' }))
    .execute();
  return observers
    .map(({ email }) => email)
    .filter((email) => failed.some(({ recipientAddress }) => sameAddress(recipientAddress, email)));
}
