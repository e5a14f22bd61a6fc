import { z } from 'zod';
import type { MemberCaller } from '../../../domain/access/caller.js';
import { readDeadline } from '../../../domain/envelopes/deadlines.js';
import * as input from '../../../domain/input/input.js';
import type { Context } from '../../../features/context.js';
import {
  createApplication,
  deleteApplication,
  editApplication,
  findApplication,
  listApplications,
  replaceApplicationKey,
  tallySubscriptions,
} from '../../../features/partners/index.js';
import { findWorkspace } from '../../../features/workspaces/index.js';
import type { Application } from '../../../platform/database/index.js';
import { id } from '../../wire.js';
import { consoleRoute, pageQuery } from '../route.js';
import { seenIn } from '../seen.js';

const perMinute = z.int().min(1).max(1_000_000);
/** The key's last day, or null for a key that never expires. */
const keyExpiresOn = z.iso.date().nullish();

const settings = z.strictObject({
  name: input.personName,
  description: input.message.transform((text) => text || null).optional(),
  defaultUnitId: id.nullish(),
  defaultFolderId: id.nullish(),
  keyExpiresOn,
  active: z.boolean().optional(),
  rateLimit: z.strictObject({ requestsPerMinute: perMinute, creationsPerMinute: perMinute }).nullish(),
  attachments: z.boolean().optional(),
});

async function expiryOf(
  { db, clock }: Context,
  member: MemberCaller,
  day: string | null | undefined,
): Promise<Date | null | undefined> {
  if (typeof day !== 'string') return day;
  return readDeadline(day, (await findWorkspace(db.query, member.workspaceId)).timezone, clock.now());
}

type Shown = Omit<Application, 'keyHash'> & { keyExpired: boolean };

function show({ clock }: Context, { keyHash: _, ...application }: Application): Shown {
  return { ...application, keyExpired: application.keyExpiresAt !== null && application.keyExpiresAt <= clock.now() };
}

export const applicationRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/applications',
    permission: 'view_integrations',
    query: z.object(pageQuery),
    async handle({ context, caller, query }) {
      const found = await listApplications(context.db.query, caller, query.page);
      const tally = await tallySubscriptions(context.db.query, caller);
      return { ...found, items: found.items.map((one) => ({ ...show(context, one), subscriptions: tally(one.id) })) };
    },
  }),
  consoleRoute({
    method: 'GET',
    path: '/applications/:id',
    permission: 'view_integrations',
    handle: async ({ context, caller, param }) =>
      show(context, await findApplication(context.db.query, caller, param('id'))),
  }),
  consoleRoute({
    method: 'POST',
    path: '/applications',
    permission: 'manage_integrations',
    body: settings,
    status: 201,
    async handle({ context, caller, body }) {
      const { keyExpiresOn, ...given } = await body();
      const keyExpiresAt = await expiryOf(context, caller, keyExpiresOn);
      const { application, key } = await createApplication(context, caller, { ...given, keyExpiresAt });
      return { id: application.id, key };
    },
  }),
  consoleRoute({
    method: 'PATCH',
    path: '/applications/:id',
    permission: 'manage_integrations',
    body: settings.partial(),
    async handle({ context, caller, body, ...call }) {
      const { keyExpiresOn, ...given } = await body();
      const keyExpiresAt = await expiryOf(context, caller, keyExpiresOn);
      return show(context, await editApplication(context, caller, seenIn(call), { ...given, keyExpiresAt }));
    },
  }),
  consoleRoute({
    method: 'POST',
    path: '/applications/:id/key',
    permission: 'manage_integrations',
    body: z.strictObject({ keyExpiresOn }),
    async handle({ context, caller, body, ...call }) {
      const expiry = await expiryOf(context, caller, (await body()).keyExpiresOn);
      return { key: (await replaceApplicationKey(context, caller, seenIn(call), expiry)).key };
    },
  }),
  consoleRoute({
    method: 'DELETE',
    path: '/applications/:id',
    permission: 'manage_integrations',
    status: 204,
    handle: (call) => deleteApplication(call.context, call.caller, seenIn(call)),
  }),
];
