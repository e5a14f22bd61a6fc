import { z } from 'zod';
import type { MemberCaller } from '../../../domain/access/caller.js';
import * as input from '../../../domain/input/input.js';
import { envelopesClosedTo } from '../../../features/partners/index.js';
import {
  AUDIT_AREAS,
  type AuditReading,
  exportAudit,
  listAudit,
  listAuditedPeople,
} from '../../../features/workspaces/index.js';
import { describeFile } from '../../files.js';
import type { Call } from '../../route.js';
import { id } from '../../wire.js';
import { daysQuery, readDays } from '../days.js';
import { consoleRoute, pageQuery } from '../route.js';

const filter = z.object({
  ...daysQuery,
  area: z.enum(AUDIT_AREAS).optional(),
  person: id.optional(),
  locale: input.locale.default('pt-BR'),
});

async function readingOf({
  context,
  caller,
  query,
}: Call<MemberCaller, z.output<typeof filter>>): Promise<AuditReading> {
  return {
    locale: query.locale,
    area: query.area,
    person: query.person,
    ...(await readDays(context, caller, query)),
    closedAmong: (ids) => envelopesClosedTo(context.db.query, caller, ids),
  };
}

export const auditRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/audit',
    permission: 'view_audit_log',
    query: filter.extend(pageQuery),
    handle: async (call) => listAudit(call.context.db.query, call.caller, await readingOf(call), call.query.page),
  }),
  consoleRoute({
    method: 'GET',
    path: '/audit/people',
    permission: 'view_audit_log',
    handle: async ({ context, caller }) => ({ items: await listAuditedPeople(context.db.query, caller) }),
  }),
  consoleRoute({
    method: 'GET',
    path: '/audit/csv',
    permission: 'view_audit_log',
    query: filter,
    async handle(call) {
      const { fileName, content } = exportAudit(call.context.db.query, call.caller, await readingOf(call));
      describeFile(call.reply, { fileName, mediaType: 'text/csv; charset=utf-8' }, null);
      return content;
    },
  }),
];
