import { z } from 'zod';
import { personName } from '../../domain/input/input.js';
import {
  type Changed,
  DELIVERY_STATUSES,
  type DetailedDelivery,
  ENDPOINT_EVENTS,
  EVERY_EVENT,
  givenSecret,
  headerPrefix,
  type Outcome,
  type ShownWebhook,
  webhookUrl,
} from '../../features/partners/index.js';
import { id, iso, optional, time } from '../wire.js';

export const newEndpointShape = z
  .strictObject({
    name: personName,
    url: webhookUrl.describe('Must be https.'),
    events: z
      .array(z.enum([...ENDPOINT_EVENTS, EVERY_EVENT]))
      .min(1)
      .describe('`*` means every event, those added later too.'),
    secret: optional(givenSecret).describe('One that your receiver already holds, in place of a new one.'),
    header_prefix: optional(headerPrefix).describe(
      'Replaces `X-Chancela` in the names of the headers, for a receiver that expects others. `null` puts it back.',
    ),
  })
  .meta({ id: 'NewWebhook' });

export const endpointChangesShape = newEndpointShape
  .partial()
  .extend({
    rotate_secret: z.boolean().optional().describe('Replaces the secret at once, for retries too.'),
    status: z.enum(['active', 'paused']).optional().describe('`active` also turns a suspended endpoint on.'),
  })
  .refine(({ secret, rotate_secret }) => !(secret && rotate_secret), {
    path: ['secret'],
    error: 'cannot be given with rotate_secret, which makes a new one',
  })
  .meta({ id: 'WebhookChanges' });

export const endpointShape = z
  .object({
    id,
    name: z.string(),
    url: z.string(),
    status: z.enum(['active', 'paused', 'suspended', 'revoked']),
    subscribed_events: z.array(z.string()),
    secret: z.string().optional().describe('Only in the answer to a creation or a rotation.'),
    secret_last_four: z.string(),
    secret_rotated_at: time.describe('Its creation, until the secret is first replaced.'),
    header_prefix: z.string().optional().describe('Left out when it was given none.'),
    failure_count: z.int().describe('Dead deliveries in a row.'),
    last_success_at: time.nullable(),
    last_failure_at: time.nullable(),
    created_at: time,
    updated_at: time,
  })
  .meta({ id: 'Webhook' });

export function presentEndpoint(webhook: ShownWebhook, secret?: Changed['secret']): z.input<typeof endpointShape> {
  return {
    id: webhook.id,
    name: webhook.name ?? '',
    url: webhook.url,
    status: webhook.status,
    subscribed_events: webhook.events,
    secret: secret ?? undefined,
    secret_last_four: webhook.secretLastFour,
    secret_rotated_at: webhook.secretRotatedAt.toISOString(),
    header_prefix: webhook.headerPrefix ?? undefined,
    failure_count: webhook.failureCount,
    last_success_at: iso(webhook.lastSuccessAt),
    last_failure_at: iso(webhook.lastFailureAt),
    created_at: webhook.createdAt.toISOString(),
    updated_at: webhook.updatedAt.toISOString(),
  };
}

export const outcomeShape = z
  .object({
    http_status: z.int().nullable().describe('Null if no complete reply came.'),
    duration_ms: z.int(),
    error: z.string().nullable().describe('Null if the receiver answered 2xx.'),
  })
  .meta({ id: 'WebhookTest' });

export function presentOutcome({ httpStatus, durationMs, error }: Outcome): z.input<typeof outcomeShape> {
  return { http_status: httpStatus, duration_ms: durationMs, error };
}

export const deliveryStatus = z.enum(DELIVERY_STATUSES);

export const deliveryShape = z
  .object({
    id,
    webhook_id: id,
    envelope_id: id,
    event: z.string(),
    status: deliveryStatus,
    body: z.string().describe('The exact text that is signed and sent.'),
    attempt_count: z.int(),
    attempts: z.array(outcomeShape.extend({ number: z.int(), at: time })),
    last_http_status: z.int().nullable(),
    last_error: z.string().nullable(),
    next_attempt_at: time.nullable(),
    created_at: time,
  })
  .meta({ id: 'WebhookDelivery' });

export function presentDelivery(delivery: DetailedDelivery): z.input<typeof deliveryShape> {
  return {
    id: delivery.id,
    webhook_id: delivery.webhookId,
    envelope_id: delivery.envelopeId,
    event: delivery.event,
    status: delivery.status,
    body: delivery.body,
    attempt_count: delivery.attempts,
    attempts: delivery.history.map((one) => ({ number: one.number, at: one.at.toISOString(), ...presentOutcome(one) })),
    last_http_status: delivery.lastHttpStatus,
    last_error: delivery.lastError,
    next_attempt_at: iso(delivery.nextAttemptAt),
    created_at: delivery.createdAt.toISOString(),
  };
}
