import { HOUR } from '../../../src/domain/time.js';
import { changeWebhook, createEndpoint, SUBSCRIPTION_EVENTS } from '../../../src/features/partners/index.js';
import { succeeded } from '../../support/http.js';
import type { TestServer } from '../../support/server.js';

export const simple = (signer) => ({ ...signer, required_assurance_level: 'simple' });

/** A key's endpoint, with its secret and its routes. */
export async function endpointOf(api, url: string, events = ['*']) {
  const endpoint = succeeded(await api.post('/webhooks', { json: { name: 'ERP', url, events } }));
  const path = `/webhooks/${endpoint.id}`;
  return {
    ...endpoint,
    path,
    read: async () => succeeded(await api.get(path)),
    change: (json) => api.patch(path, { json }),
    ping: async () => succeeded(await api.post(`${path}/test`)),
    deliveries: async (query = '') => succeeded(await api.get(`${path}/deliveries${query}`)).data,
    resend: (id: string) => api.post(`${path}/deliveries/${id}/resend`),
  };
}

/** A workspace with one application, subscribed at `url`. */
export async function partnerOf(server: TestServer, url: string, events: readonly string[] = SUBSCRIPTION_EVENTS) {
  const workspace = await server.workspace({
    applications: [{ name: 'OS', attachments: true, subscriptions: [{ url, events }] }],
  });
  const [application] = workspace.applications;
  return { ...workspace, application, subscription: application.subscriptions[0], create: workspace.partner.draft };
}

/** The use cases behind the console's screens, as one member. */
export function managedBy({ context }: TestServer, member) {
  return {
    createEndpoint: (url: string, events = ['*']) =>
      context.db.transact((tx) => createEndpoint(context, tx, member, { name: 'Painel', url, events })),
    change: (target, changes) => context.db.transact((tx) => changeWebhook(context, tx, member, target, changes)),
  };
}

/** Lets every delivery that is owed use up its attempts. */
export async function exhaustAttempts(server: TestServer) {
  await server.settle();
  for (let retry = 0; retry < 4; retry++) {
    server.clock.advance(4 * HOUR);
    await server.settle();
  }
}
