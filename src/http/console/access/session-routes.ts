import { z } from 'zod';
import { describeSession, logOut, switchWorkspace } from '../../../features/accounts/index.js';
import { consoleRoute } from '../route.js';
import { clearSessionCookie, sessionToken } from '../session-cookie.js';

export const sessionRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/session',
    permission: 'member',
    handle: ({ context, caller }) => describeSession(context, caller),
  }),
  consoleRoute({
    method: 'DELETE',
    path: '/session',
    permission: 'member',
    status: 204,
    async handle({ context, request, reply }) {
      await logOut(context, sessionToken(request));
      clearSessionCookie(reply);
    },
  }),
  consoleRoute({
    method: 'PUT',
    path: '/session/workspace',
    permission: 'member',
    body: z.strictObject({ workspaceId: z.string() }),
    status: 204,
    handle: async ({ context, caller, body }) => switchWorkspace(context, caller, (await body()).workspaceId),
  }),
];
