import { z } from 'zod';
import { SCOPES } from '../../domain/access/scopes.js';
import { id } from '../wire.js';
import { v1Route } from './route.js';

export const meRoute = v1Route({
  operationId: 'getMe',
  summary: 'Describe the API key and its workspace',
  method: 'GET',
  path: '/me',
  scope: null,
  answer: z
    .object({
      api_key: z.object({
        id,
        name: z.string(),
        test: z.literal(true).optional().describe('Only on a test key.'),
        scopes: z.array(z.enum(SCOPES)),
        rate_limit_per_second: z.int(),
      }),
      workspace: z.object({ id, name: z.string(), timezone: z.string() }),
    })
    .meta({ id: 'Me' }),
  tag: 'Account',
  refusals: [],
  handle: async ({ caller: key }) => ({
    api_key: {
      id: key.id,
      name: key.name,
      test: key.test || undefined,
      scopes: key.scopes,
      rate_limit_per_second: key.rateLimitPerSecond,
    },
    workspace: { id: key.workspaceId, name: key.workspaceName, timezone: key.timezone },
  }),
});
