import { CHANNEL_NAMES, type Contact, goesByPhone, PHONE_CHANNELS, type PhoneChannel } from '../../domain/channels.js';
import { Refusal } from '../../domain/errors.js';
import type { ChannelAccount, Queries } from '../../platform/database/index.js';
import type { Secrets } from '../../platform/secrets.js';
import type { Context } from '../context.js';

interface Parts {
  whatsapp: {
    settings: { phoneNumberId: string; templatePrefix: string; englishTemplates: boolean };
    /** The app secret signs Meta's reports, which are refused without it. */
    secrets: { accessToken: string; appSecret?: string };
  };
  sms: {
    /** `sender` is a number, a short code, a name or a Messaging Service's SID. */
    settings: { accountSid: string; sender: string; deliveryReports: boolean };
    secrets: { authToken: string };
  };
}

export type Account<Channel extends PhoneChannel = PhoneChannel> = {
  [Each in Channel]: { id: string; workspaceId: string; channel: Each; version: number; updatedAt: Date } & Parts[Each];
}[Channel];

export function openAccount(secrets: Secrets, { encryptedSecrets, ...row }: ChannelAccount): Account {
  return { ...row, secrets: JSON.parse(secrets.decrypt(encryptedSecrets)) } as Account;
}

export async function findAccount<Channel extends PhoneChannel>(
  { db, secrets }: Context,
  workspaceId: string,
  channel: Channel,
  queries: Queries = db.query,
): Promise<Account<Channel> | null> {
  const row = await queries
    .selectFrom('channelAccounts')
    .selectAll()
    .where((each) => each.and({ workspaceId, channel }))
    .executeTakeFirst();
  return row ? (openAccount(secrets, row) as Account<Channel>) : null;
}

export async function configuredChannels(queries: Queries, workspaceId: string): Promise<PhoneChannel[]> {
  const rows = await queries
    .selectFrom('channelAccounts')
    .select('channel')
    .where('workspaceId', '=', workspaceId)
    .execute();
  return PHONE_CHANNELS.filter((channel) => rows.some((row) => row.channel === channel));
}

export function notConfigured(channel: PhoneChannel, param?: string): Refusal {
  const message = `This workspace has not entered its credentials for ${CHANNEL_NAMES[channel]}.`;
  return new Refusal('channel_not_configured', message, { param, meta: { channel } });
}

export async function assertChannelsConfigured(
  queries: Queries,
  workspaceId: string,
  contacts: Contact[],
  paramAt = (index: number): string => `signers[${index}].notification_channel`,
): Promise<void> {
  if (!contacts.some(({ channel }) => goesByPhone(channel))) return;
  const configured = await configuredChannels(queries, workspaceId);
  for (const [index, { channel }] of contacts.entries()) {
    if (goesByPhone(channel) && !configured.includes(channel)) throw notConfigured(channel, paramAt(index));
  }
}

export function getsReports(account: Account): boolean {
  return account.channel === 'whatsapp' ? Boolean(account.secrets.appSecret) : account.settings.deliveryReports;
}

/** Where the provider tells of messages that it took and then could not deliver. */
export function reportsUrl({ settings }: Context, { id }: Account): string {
  return `${settings.publicUrl}/api/channels/${id}/reports`;
}
