import {
  CHANNEL_NAMES,
  type Contact,
  goesByPhone,
  PHONE_CHANNELS,
  type PhoneChannel,
} from '../../../domain/envelopes/channels.js';
import { Refusal } from '../../../domain/errors.js';
import { troubleText } from '../../../domain/troubles.js';
import type { Queries } from '../../../platform/database/index.js';

export async function configuredChannels(queries: Queries, workspaceId: string): Promise<PhoneChannel[]> {
  const rows = await queries
    .selectFrom('channelAccounts')
    .select('channel')
    .where('workspaceId', '=', workspaceId)
    .execute();
  return PHONE_CHANNELS.filter((channel) => rows.some((row) => row.channel === channel));
}

export function notConfigured(channel: PhoneChannel, param?: string): Refusal {
  const message = troubleText('noCredentials', CHANNEL_NAMES[channel]);
  return new Refusal('channel_not_configured', message, { param, meta: { channel } });
}

export async function assertChannelsConfigured(
  queries: Queries,
  workspaceId: string,
  contacts: Contact[],
  paramAt: (index: number) => string,
): Promise<void> {
  if (!contacts.some(({ channel }) => goesByPhone(channel))) return;
  const configured = await configuredChannels(queries, workspaceId);
  for (const [index, { channel }] of contacts.entries()) {
    if (goesByPhone(channel) && !configured.includes(channel)) throw notConfigured(channel, paramAt(index));
  }
}
