import type { PhoneChannel } from '../../../domain/envelopes/channels.js';
import type { ChannelAccount, Queries } from '../../../platform/database/index.js';
import type { Secrets } from '../../../platform/secrets.js';
import type { Context } from '../../context.js';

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

export function getsReports(account: Account): boolean {
  return account.channel === 'whatsapp' ? Boolean(account.secrets.appSecret) : account.settings.deliveryReports;
}

/** Where the provider tells of messages that it took and then could not deliver. */
export function reportsUrl({ settings }: Context, { id }: Account): string {
  return `${settings.publicUrl}/api/channels/${id}/reports`;
}
