import { z } from 'zod';
import * as input from '../../../domain/input/input.js';
import { LIMITS } from '../../../domain/limits.js';
import {
  ENDPOINT_EVENTS,
  findRequests,
  integrationChoices,
  loggedRoutes,
  readReceiverSamples,
  STARTING_RATE_LIMIT,
  SUBSCRIPTION_EVENTS,
  sampleMessages,
} from '../../../features/partners/index.js';
import { daysQuery, readDays } from '../days.js';
import { consoleRoute, pageQuery } from '../route.js';

const permission = 'view_integrations';
const text = input.paragraph(255).optional();
const events = { integration: [...SUBSCRIPTION_EVENTS], envelope: ENDPOINT_EVENTS };

export const referenceRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/integration-choices',
    permission,
    handle: async ({ context, caller }) => ({
      ...(await integrationChoices(context.db.query, caller)),
      events,
      startingRateLimit: STARTING_RATE_LIMIT,
    }),
  }),
  consoleRoute({
    method: 'GET',
    path: '/integration-contract',
    permission,
    async handle({ context: { settings } }) {
      const { webhookRetrySeconds, webhookTimeoutSeconds, webhookDisableAfter } = settings;
      const { integrationMaxBytes, artifactUrlSeconds, addressRateLimit } = settings;
      const ofWebhooks = { webhookRetrySeconds, webhookTimeoutSeconds, webhookDisableAfter };
      return {
        events,
        messages: sampleMessages(),
        receivers: await readReceiverSamples(),
        limits: { ...LIMITS, ...ofWebhooks, integrationMaxBytes, artifactUrlSeconds, addressRateLimit },
      };
    },
  }),
  consoleRoute({
    method: 'GET',
    path: '/requests',
    permission,
    query: z.object({
      ...pageQuery,
      ...daysQuery,
      requestId: text,
      credentialId: text,
      route: text,
      result: z.enum(['succeeded', 'refused', 'failed']).optional(),
    }),
    async handle({ context, caller, query }) {
      const { from, until } = await readDays(context, caller, query);
      // A pasted id names one request, which a filter left on must not hide.
      const filter = query.requestId ? { requestId: query.requestId } : { ...query, from, until };
      return findRequests(context, caller, filter, query.page);
    },
  }),
  consoleRoute({
    method: 'GET',
    path: '/requests/routes',
    permission,
    handle: ({ context, caller }) => loggedRoutes(context, caller),
  }),
];
