import { z } from 'zod';
import { PERMISSIONS } from '../../../domain/access/permissions.js';
import * as input from '../../../domain/input/input.js';
import { changeAccessProfile, createProfile, deleteProfile, listProfiles } from '../../../features/accounts/index.js';
import { pageOfList } from '../../../platform/database/index.js';
import { consoleRoute, pageQuery, versionRead } from '../route.js';

const profile = z.strictObject({ name: input.line(80), permissions: z.array(z.enum(PERMISSIONS)).max(100) });

export const accessProfileRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/access-profiles',
    permission: 'manage_members',
    query: z.object(pageQuery),
    handle: async ({ context, caller, query }) => pageOfList(await listProfiles(context, caller), query.page),
  }),
  consoleRoute({
    method: 'POST',
    path: '/access-profiles',
    permission: 'manage_members',
    body: profile,
    status: 201,
    handle: async ({ context, caller, body }) => createProfile(context, caller, await body()),
  }),
  consoleRoute({
    method: 'PUT',
    path: '/access-profiles/:id',
    permission: 'manage_members',
    body: profile,
    status: 204,
    handle: async ({ context, caller, request, param, body }) =>
      changeAccessProfile(context, caller, { id: param('id'), version: versionRead(request) }, await body()),
  }),
  consoleRoute({
    method: 'DELETE',
    path: '/access-profiles/:id',
    permission: 'manage_members',
    status: 204,
    handle: ({ context, caller, param }) => deleteProfile(context, caller, param('id')),
  }),
];
