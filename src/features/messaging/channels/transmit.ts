import type { PhoneChannel } from '../../../domain/envelopes/channels.js';
import { SECOND } from '../../../domain/time.js';
import { troubleText } from '../../../domain/troubles.js';
import type { Context } from '../../context.js';
import type { Account } from './accounts.js';
import { providerOf } from './providers/index.js';
import { type Call, jsonIn, type Text, type TextOutcome } from './text.js';

const LIMITS = { timeoutMs: 20 * SECOND, maxBytes: 64 * 1024 };

export function wordsOf(channel: PhoneChannel, text: Text): string {
  return providerOf(channel).words(text);
}

/** Hands one message to the account's provider. It never throws for the provider's sake. */
export async function transmit(context: Context, account: Account, text: Text): Promise<TextOutcome> {
  const outcome = await exchange(context, providerOf(account.channel).call(context, account, text));
  if (outcome.sent) return outcome;
  const token = text.secret.slice(text.secret.lastIndexOf('/') + 1);
  return { ...outcome, reply: fitToShow(outcome.reply, [...Object.values(account.secrets), token]) };
}

async function exchange({ outbound }: Context, { read, ...request }: Call): Promise<TextOutcome> {
  const reply = await outbound.send({ ...request, ...LIMITS, method: 'POST' }).catch((error: Error) => error);
  if (reply instanceof Error) return { sent: false, fault: 'passing', reply: reply.message };
  // A proxy's refusal says nothing of the message. An unreadable success may have sent it, so it is not repeated.
  const fault = reply.status >= 300 ? 'passing' : 'account';
  const unexplained = { sent: false, fault, reply: troubleText('notTheProvider', reply.status) } as const;
  return read(reply.status, jsonIn(reply.body)) ?? unexplained;
}

/** A provider's refusal may quote what it was sent: the token, the link or the whole number. */
export function fitToShow(reply: string, secrets: string[] = []): string {
  return secrets
    .reduce((text, secret) => (secret ? text.replaceAll(secret, '…') : text), reply)
    .replace(/\+?\d{4,}(\d{4})/g, '…$1')
    .replace(/[\p{Cc}\p{Cs}]+/gu, ' ')
    .slice(0, 500);
}
