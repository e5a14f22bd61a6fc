import type { z } from 'zod';
import type { PhoneChannel } from '../../../domain/envelopes/channels.js';
import type { ChannelAccount, Queries } from '../../../platform/database/index.js';
import type { Secrets } from '../../../platform/secrets.js';
import type { Context } from '../../context.js';
import { type ProviderOf, providerOf } from './providers/index.js';

export type Account<Channel extends PhoneChannel = PhoneChannel> = {
  [Each in Channel]: Pick<ChannelAccount, 'id' | 'workspaceId' | 'version' | 'updatedAt'> & {
    channel: Each;
    settings: z.output<ProviderOf<Each>['settings']>;
    secrets: z.output<ProviderOf<Each>['secrets']>;
  };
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
  return providerOf(account.channel).getsReports(account);
}
