import { maskedPhone } from '../../../domain/envelopes/channels.js';
import type { ChannelTrial, Queries } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import type { Account } from './accounts.js';
import type { DeliveryReport, Purpose, Text } from './text.js';

// Enough to show one test message for each WhatsApp template.
const TRIALS_SHOWN = 5;

export type ShownTrial = Omit<ChannelTrial, 'accountId' | 'providerId'> & { purpose: Purpose };

/** Stores a test message, so that the settings page can show what the provider later reports of it. */
export async function keepTrial(
  { db, clock }: Context,
  account: Account,
  { to, purpose }: Text,
  providerId: string,
): Promise<string> {
  const id = newId();
  const sent = { purpose, maskedPhone: maskedPhone(to), createdAt: clock.now() };
  await db.query
    .insertInto('channelTrials')
    .values({ id, accountId: account.id, providerId, status: 'accepted', ...sent })
    .execute();
  return id;
}

/** Newest first. */
export async function latestTrials(queries: Queries, accountId: string): Promise<ShownTrial[]> {
  const trials = await queries
    .selectFrom('channelTrials')
    .select(['id', 'purpose', 'maskedPhone', 'status', 'reply', 'createdAt'])
    .where('accountId', '=', accountId)
    .orderBy('id', 'desc')
    .limit(TRIALS_SHOWN)
    .execute();
  return trials as ShownTrial[];
}

/** False if the report is about no test message. */
export async function reportOnTrial(
  queries: Queries,
  accountId: string,
  { providerId, failure }: DeliveryReport,
): Promise<boolean> {
  const changed = await queries
    .updateTable('channelTrials')
    .set({ status: failure ? 'failed' : 'delivered', reply: failure?.reply ?? null })
    .where((row) => row.and({ accountId, providerId }))
    .returning('id')
    .execute();
  return changed.length > 0;
}
