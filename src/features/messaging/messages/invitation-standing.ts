import { type SelectQueryBuilder, sql } from 'kysely';
import type { MessageStatus, Queries, Tables } from '../../../platform/database/index.js';

/** What keeps an envelope's invitations from all having left. */
export type InvitationTrouble = Extract<MessageStatus, 'failed' | 'queued' | 'withdrawn'>;

const WORST_FIRST: InvitationTrouble[] = ['failed', 'queued', 'withdrawn'];

/** By envelope, for those that have one. Only a signer's latest invitation counts. */
export async function invitationTroubles(
  queries: Queries,
  envelopeIds: string[] | SelectQueryBuilder<Tables, 'bulkRows', { envelopeId: string | null }>,
): Promise<Map<string | null, InvitationTrouble>> {
  const later = queries
    .selectFrom('messages as later')
    .select('later.id')
    .where('later.envelopeId', '=', sql.ref<string>('messages.envelopeId'))
    .where('later.signerId', '=', sql.ref<string>('messages.signerId'))
    .where('later.id', '>', sql.ref<string>('messages.id'))
    .where('later.kind', '=', 'invitation');
  const unsent = await queries
    .selectFrom('messages')
    .select(['envelopeId', 'status'])
    .where('envelopeId', 'in', envelopeIds)
    .where('kind', '=', 'invitation')
    .where('status', 'in', WORST_FIRST)
    .where(({ not, exists }) => not(exists(later)))
    .execute();
  const worstLast = WORST_FIRST.toReversed().flatMap((trouble) =>
    unsent.filter(({ status }) => status === trouble).map(({ envelopeId }) => [envelopeId, trouble] as const),
  );
  return new Map(worstLast);
}
