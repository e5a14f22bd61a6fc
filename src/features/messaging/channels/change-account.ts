import type { z } from 'zod';
import type { Caller, MemberCaller } from '../../../domain/access/caller.js';
import { CHANNEL_NAMES, type PhoneChannel } from '../../../domain/envelopes/channels.js';
import { Refusal } from '../../../domain/errors.js';
import { checkVersion } from '../../../domain/versions.js';
import type { Tx } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { changeDetails, clearNotice, lockWorkspace, recordAudit } from '../../workspaces/index.js';
import { type Account, findAccount } from './accounts.js';
import { providerOf } from './providers/index.js';
import { wakeTexts } from './text-jobs.js';

/** Settings and secrets together, as the provider's schemas gave them. */
export interface GivenAccount {
  channel: PhoneChannel;
  credentials: Record<string, unknown>;
}

/** `version` is 0 where there is no account yet. Secrets are never read back, so one that is left out is kept. */
export async function writeAccount(
  context: Context,
  tx: Tx,
  caller: Caller,
  { workspaceId, version, channel, credentials }: GivenAccount & { workspaceId: string; version: number },
): Promise<void> {
  const before = await lockedAccount(context, tx, workspaceId, channel, version);
  const provider = providerOf(channel);
  const settings = partOf(credentials, provider.settings);
  const secrets = { ...before?.secrets, ...partOf(credentials, provider.secrets) };
  const required = Object.entries(provider.secrets.shape).filter(([, schema]) => !schema.safeParse(undefined).success);
  const param = required.map(([name]) => name).find((name) => !(name in secrets));
  if (param) {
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
  await wakeTexts(tx, workspaceId, channel, now);
  const changes = await changeDetails(tx, { ...before?.settings, ...before?.secrets }, { ...settings, ...secrets });
  const details = { name: CHANNEL_NAMES[channel], ...changes };
  await recordAudit(tx, caller, { workspaceId, action: 'channel.saved', details }, now);
}

function partOf(credentials: GivenAccount['credentials'], { shape }: z.ZodObject): object {
  return Object.fromEntries(
    Object.entries(credentials).filter(([name, value]) => name in shape && value !== undefined),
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
