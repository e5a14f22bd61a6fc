import { z } from 'zod';
import { SCOPES } from '../../../domain/access/scopes.js';
import * as input from '../../../domain/input/input.js';
import {
  issueApiKey,
  listApiKeys,
  MOST_ACTIVE_KEYS,
  revokeApiKey,
  rollApiKey,
} from '../../../features/partners/index.js';
import { findWorkspace } from '../../../features/workspaces/index.js';
import { consoleRoute, pageQuery } from '../route.js';
import { seenIn } from '../seen.js';

const permission = 'manage_api_keys';

export const keyRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/api-keys',
    permission,
    query: z.object(pageQuery),
    async handle({ context: { db }, caller, query }) {
      const { apiAccess } = await findWorkspace(db.query, caller.workspaceId);
      return { ...(await listApiKeys(db.query, caller, query.page)), apiAccess, mostActive: MOST_ACTIVE_KEYS };
    },
  }),
  consoleRoute({
    method: 'POST',
    path: '/api-keys',
    permission,
    body: z.strictObject({
      name: input.personName,
      scopes: z.array(z.enum(SCOPES)).min(1, 'must not be blank').max(20),
      test: z.boolean().optional(),
    }),
    status: 201,
    async handle({ context, caller, body }) {
      const { key, token } = await issueApiKey(context, caller, await body());
      return { id: key.id, token };
    },
  }),
  consoleRoute({
    method: 'POST',
    path: '/api-keys/:id/roll',
    permission,
    handle: async (call) => ({ token: (await rollApiKey(call.context, call.caller, seenIn(call))).token }),
  }),
  consoleRoute({
    method: 'POST',
    path: '/api-keys/:id/revoke',
    permission,
    status: 204,
    handle: async (call) => void (await revokeApiKey(call.context, call.caller, seenIn(call))),
  }),
];
