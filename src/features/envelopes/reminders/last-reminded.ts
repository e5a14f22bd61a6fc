import type { Queries } from '../../../platform/database/index.js';

/** By signer. The trail says who was reminded when, and is written with the message, so none is ever repeated. */
export async function lastReminded(
  queries: Queries,
  envelopeId: string,
  type: 'signer_reminded' | 'upload_link_requested' = 'signer_reminded',
): Promise<Map<string | null, Date>> {
  const reminders = await queries
    .selectFrom('trailEntries')
    .select(['signerId', 'entry'])
    .where((row) => row.and({ envelopeId, type }))
    .orderBy('seq')
    .execute();
  return new Map(reminders.map(({ signerId, entry }) => [signerId, new Date(entry.at)]));
}
