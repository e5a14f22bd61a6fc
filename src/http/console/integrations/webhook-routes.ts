import { z } from 'zod';
import type { MemberCaller } from '../../../domain/access/caller.js';
import * as input from '../../../domain/input/input.js';
import {
  type Changed,
  changeWebhook,
  createEndpoint,
  createSubscription,
  givenSecret,
  headerPrefix,
  listWebhooks,
  testWebhook,
  type WebhookChanges,
  webhookUrl,
} from '../../../features/partners/index.js';
import type { Call } from '../../route.js';
import { consoleRoute, pageQuery } from '../route.js';
import { seenIn } from '../seen.js';

const permission = 'manage_integrations';
const subscription = z.strictObject({
  url: webhookUrl,
  events: z.array(z.string().max(100)).max(100),
  secret: givenSecret.optional(),
});
const endpoint = subscription.extend({ name: input.personName, headerPrefix: headerPrefix.nullish() });

function change(call: Call<MemberCaller>, changes: WebhookChanges): Promise<Changed> {
  const { context, caller } = call;
  return context.db.transact((tx) => changeWebhook(context, tx, caller, seenIn(call), changes));
}

export const webhookRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/webhooks',
    permission: 'view_integrations',
    query: z.object({ ...pageQuery, applicationId: z.string().optional() }),
    handle: ({ context, caller, query }) => listWebhooks(context.db.query, caller, query),
  }),
  consoleRoute({
    method: 'POST',
    path: '/webhooks',
    permission,
    body: endpoint,
    status: 201,
    async handle({ context, caller, body }) {
      const given = await body();
      return context.db.transact((tx) => createEndpoint(context, tx, caller, given));
    },
  }),
  consoleRoute({
    method: 'POST',
    path: '/applications/:id/subscriptions',
    permission,
    body: subscription,
    status: 201,
    async handle({ context, caller, param, body }) {
      const given = { ...(await body()), workspaceId: caller.workspaceId, applicationId: param('id') };
      return context.db.transact((tx) => createSubscription(context, tx, caller, given));
    },
  }),
  consoleRoute({
    method: 'PATCH',
    path: '/webhooks/:id',
    permission,
    body: endpoint.partial(),
    handle: async (call) => (await change(call, await call.body())).webhook,
  }),
  consoleRoute({
    method: 'PUT',
    path: '/webhooks/:id/status',
    permission,
    body: z.strictObject({ status: z.enum(['active', 'paused']) }),
    handle: async (call) => (await change(call, await call.body())).webhook,
  }),
  consoleRoute({
    method: 'POST',
    path: '/webhooks/:id/secret',
    permission,
    handle: (call) => change(call, { replaceSecret: true }),
  }),
  consoleRoute({
    method: 'POST',
    path: '/webhooks/:id/test',
    permission,
    handle: ({ context, caller, param }) => testWebhook(context, caller, param('id')),
  }),
  consoleRoute({
    method: 'DELETE',
    path: '/webhooks/:id',
    permission,
    status: 204,
    handle: async (call) => void (await change(call, { status: 'revoked' })),
  }),
];
