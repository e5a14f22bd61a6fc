import { z } from 'zod';
import { SYSTEM } from '../../../domain/access/caller.js';
import { PHONE_CHANNELS, type PhoneChannel } from '../../../domain/envelopes/channels.js';
import type { Tx } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { type GivenAccount, providerOf, writeAccount } from '../../messaging/index.js';

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

function accountPlan(channel: PhoneChannel): z.ZodType<GivenAccount> {
  const { settings, secrets, defaults } = providerOf(channel);
  const parts = Object.entries<z.ZodType>({ ...settings.shape, ...secrets.shape });
  const shape = parts.map(([name, part]) => [snakeCase(name), name in defaults ? part.default(defaults[name]) : part]);
  return z.strictObject(Object.fromEntries(shape)).transform((given) => ({
    channel,
    credentials: Object.fromEntries(parts.map(([name]) => [name, given[snakeCase(name)]])),
  }));
}

export const channelsPlan = z
  .strictObject(Object.fromEntries(PHONE_CHANNELS.map((channel) => [channel, accountPlan(channel).optional()])))
  .default({});

export async function provisionChannels(
  context: Context,
  tx: Tx,
  workspaceId: string,
  wanted: z.output<typeof channelsPlan>,
): Promise<void> {
  for (const account of Object.values(wanted)) {
    if (account) await writeAccount(context, tx, SYSTEM, { ...account, workspaceId, version: 0 });
  }
}
