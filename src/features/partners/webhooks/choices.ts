import { z } from 'zod';
import { Refusal } from '../../../domain/errors.js';
import { line } from '../../../domain/input/input.js';
import type { Tx, Webhook } from '../../../platform/database/index.js';
import type { Network } from '../../../platform/networks.js';
import { AddressNotAllowed, assertLiteralAllowed } from '../../../platform/outbound/index.js';
import { sha256Hex } from '../../../platform/secrets.js';
import { formatOf } from './formats/index.js';

export const webhookUrl = line(2048);

/** Unlike a name it is not normalised, since the receiver keys its check with these very bytes. */
export const givenSecret = z
  .string()
  .trim()
  .min(24)
  .max(256)
  .refine((text) => !/[\p{Cc}\p{Cf}\p{Cs}]/u.test(text), 'must not contain control or invisible characters');

export const headerPrefix = z
  .string()
  .trim()
  .overwrite((text) => text.replace(/-$/, ''))
  .max(40)
  .regex(/^[A-Za-z][A-Za-z0-9_-]*$/, 'must start with a letter, and hold only letters, digits, "-" and "_"')
  .refine((text) => text.toLowerCase() !== 'webhook', 'must not be "webhook", which the Standard Webhooks headers use');

const ABOUT_URL = { param: 'url' };

/** A host name is not looked up here: what it resolves to is judged at each attempt. */
export function readUrl(url: string, allowed: Network[]): Pick<Webhook, 'url' | 'urlHash'> {
  if (!/^https:\/\//i.test(url)) {
    throw new Refusal('webhook_url_not_https', 'A webhook URL must start with https://.', ABOUT_URL);
  }
  if (!URL.canParse(url)) throw new Refusal('invalid_parameter', 'url is not a valid URL.', ABOUT_URL);
  const parsed = new URL(url);
  if (parsed.username || parsed.password) {
    const message = 'A webhook URL must not hold a user name or password. Check the signature instead.';
    throw new Refusal('webhook_url_not_allowed', message, ABOUT_URL);
  }
  try {
    assertLiteralAllowed(parsed, allowed);
  } catch (error) {
    throw error instanceof AddressNotAllowed ? new Refusal('webhook_url_not_allowed', error.message, ABOUT_URL) : error;
  }
  return { url, urlHash: sha256Hex(parsed.origin + parsed.pathname + parsed.search) };
}

export function readEvents(events: string[], owner: Pick<Webhook, 'ownerKind'>): string[] {
  if (events.length === 0) {
    throw new Refusal('webhook_events_required', 'Choose at least one event.', { param: 'events' });
  }
  const { choices } = formatOf(owner);
  const unknown = events.findIndex((event) => !choices.includes(event));
  if (unknown >= 0) {
    const param = `events[${unknown}]`;
    throw new Refusal('invalid_parameter', `${param} must be one of: ${choices.join(', ')}.`, { param });
  }
  return [...new Set(events)];
}

/** Call with the workspace locked, so that the loser of a race gets this refusal and not the unique index's error. */
export async function assertUrlFree(tx: Tx, webhook: Pick<Webhook, 'id' | 'ownerId' | 'urlHash'>): Promise<void> {
  const rival = await tx
    .selectFrom('webhooks')
    .select('id')
    .where((row) => row.and({ ownerId: webhook.ownerId, urlHash: webhook.urlHash }))
    .where('status', '<>', 'revoked')
    .where('id', '<>', webhook.id)
    .executeTakeFirst();
  if (!rival) return;
  throw new Refusal('webhook_url_in_use', `The webhook ${rival.id} already has this URL.`, {
    ...ABOUT_URL,
    meta: { webhook_id: rival.id },
  });
}
