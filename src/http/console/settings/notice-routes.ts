import { z } from 'zod';
import { labelEnvelopes } from '../../../features/partners/index.js';
import { dismissNotice, listNotices, retryNoticed } from '../../../features/workspaces/index.js';
import { consoleRoute, pageQuery } from '../route.js';

export const noticeRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/notices',
    permission: ['view_integrations', 'manage_settings'],
    query: z.object(pageQuery),
    async handle({ context: { db }, caller, query }) {
      const found = await listNotices(db.query, caller, query.page);
      const ids = found.items.flatMap(({ envelopeId }) => envelopeId ?? []);
      const labels = await labelEnvelopes(db.query, caller, ids);
      // An envelope's title and its name, which is its verification code, are only for those who may open it.
      const items = found.items.map(({ details: { title: _, ...details }, ...notice }) => {
        const shown: typeof details = notice.envelopeId ? { ...details, name: null } : details;
        return { ...notice, details: shown, envelope: labels.get(notice.envelopeId ?? '') };
      });
      return { ...found, items };
    },
  }),
  consoleRoute({
    method: 'POST',
    path: '/notices/:id/dismiss',
    permission: ['manage_integrations', 'manage_settings'],
    status: 204,
    handle: ({ context, caller, param }) => dismissNotice(context, caller, param('id')),
  }),
  consoleRoute({
    method: 'POST',
    path: '/notices/:id/retry',
    permission: 'manage_settings',
    status: 204,
    handle: ({ context, caller, param }) => retryNoticed(context, caller, param('id')),
  }),
];
