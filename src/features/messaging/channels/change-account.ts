import type { Caller, MemberCaller } from '../../../domain/access/caller.js';
import { CHANNEL_NAMES, type PhoneChannel } from '../../../domain/envelopes/channels.js';
import { Refusal } from '../../../domain/errors.js';
import { checkVersion } from '../../../domain/versions.js';
import type { Tx } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { clearNotice, lockWorkspace, recordAudit } from '../../workspaces/index.js';
import { type Account, findAccount } from './accounts.js';

/** Secrets are never read back, so one that is left out is kept. */
export type GivenAccount = {
  [Channel in PhoneChannel]: Pick<Account<Channel>, 'channel' | 'settings'> & {
    secrets: Partial<Account<Channel>['secrets']>;
  };
}[PhoneChannel];

const REQUIRED_SECRET: Record<PhoneChannel, string> = { whatsapp: 'accessToken', sms: 'authToken' };

/** `version` is 0 where there is no account yet. */
export async function writeAccount(
  context: Context,
  tx: Tx,
  caller: Caller,
  { workspaceId, version, channel, settings, ...given }: GivenAccount & { workspaceId: string; version: number },
): Promise<void> {
  const before = await lockedAccount(context, tx, workspaceId, channel, version);
  const replaced = Object.entries(given.secrets).filter(([, value]) => value !== undefined);
  const secrets = { ...before?.secrets, ...Object.fromEntries(replaced) };
  const param = REQUIRED_SECRET[channel];
  if (!(param in secrets)) {
    const message = `${param} is required.`;
    throw new Refusal('invalid_parameter', message, { param, meta: { faults: [{ path: param, message }] } });
  }
  const now = context.clock.now();
  const encryptedSecrets = context.secrets.encrypt(JSON.stringify(secrets));
  const values = { settings, encryptedSecrets, version: version + 1, updatedAt: now };
  await tx
    .insertInto('channelAccounts')
    .values({ id: newId(), workspaceId, channel, ...values })
    .onConflict((conflict) => conflict.columns(['workspaceId', 'channel']).doUpdateSet(values))
    .execute();
  await clearNotice(tx, { workspaceId, kind: 'channel_failing', subjectId: channel });
  await recordAudit(
    tx,
    caller,
    { workspaceId, action: 'channel.saved', details: { name: CHANNEL_NAMES[channel] } },
    now,
  );
}

export function saveAccount(
  context: Context,
  member: MemberCaller,
  version: number,
  given: GivenAccount,
): Promise<void> {
  const { workspaceId } = member;
  return context.db.transact((tx) => writeAccount(context, tx, member, { ...given, workspaceId, version }));
}

export function removeAccount(
  context: Context,
  member: MemberCaller,
  channel: PhoneChannel,
  version: number,
): Promise<void> {
  const { workspaceId } = member;
  return context.db.transact(async (tx) => {
    const account = await lockedAccount(context, tx, workspaceId, channel, version);
    if (!account) return;
    await tx.deleteFrom('channelAccounts').where('id', '=', account.id).execute();
    await clearNotice(tx, { workspaceId, kind: 'channel_failing', subjectId: channel });
    const details = { name: CHANNEL_NAMES[channel] };
    await recordAudit(tx, member, { workspaceId, action: 'channel.removed', details }, context.clock.now());
  });
}

async function lockedAccount(
  context: Context,
  tx: Tx,
  workspaceId: string,
  channel: PhoneChannel,
  version: number,
): Promise<Account | null> {
  await lockWorkspace(tx, workspaceId);
  const account = await findAccount(context, workspaceId, channel, tx);
  checkVersion(account ?? { version: 0 }, version);
  return account;
}
