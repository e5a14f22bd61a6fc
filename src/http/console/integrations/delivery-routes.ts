import { z } from 'zod';
import * as input from '../../../domain/input/input.js';
import {
  DELIVERY_STATUSES,
  labelEnvelopes,
  listDeliveries,
  readDelivery,
  resendDeliveries,
  resendDelivery,
} from '../../../features/partners/index.js';
import { consoleRoute, pageQuery } from '../route.js';

const text = input.paragraph(255).optional();
const filter = z.strictObject({
  reference: text,
  applicationId: text,
  webhookId: text,
  event: text,
  status: z.enum(DELIVERY_STATUSES).optional(),
});

export const deliveryRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/deliveries',
    permission: 'view_integrations',
    query: filter.extend(pageQuery),
    async handle({ context: { db }, caller, query }) {
      const found = await listDeliveries(db.query, caller, query, query.page);
      const ids = found.items.map(({ envelopeId }) => envelopeId);
      const labels = await labelEnvelopes(db.query, caller, ids);
      const items = found.items.map(({ body: _, ...one }) => ({ ...one, envelope: labels.get(one.envelopeId) }));
      return { ...found, items };
    },
  }),
  consoleRoute({
    method: 'GET',
    path: '/deliveries/:id',
    permission: 'view_integrations',
    async handle({ context: { db }, caller, param }) {
      const delivery = await readDelivery(db.query, caller, { id: param('id') });
      const labels = await labelEnvelopes(db.query, caller, [delivery.envelopeId]);
      const envelope = labels.get(delivery.envelopeId);
      const mayOpen = typeof envelope?.title === 'string';
      return { ...delivery, body: mayOpen ? delivery.body : null, envelope };
    },
  }),
  consoleRoute({
    method: 'POST',
    path: '/deliveries/:id/resend',
    permission: 'manage_integrations',
    status: 204,
    handle: ({ context, caller, param }) =>
      context.db.transact((tx) => resendDelivery(context, tx, caller, { id: param('id') })),
  }),
  consoleRoute({
    method: 'POST',
    path: '/deliveries/resend',
    permission: 'manage_integrations',
    body: filter,
    handle: async ({ context, caller, body }) => resendDeliveries(context, caller, await body()),
  }),
];
