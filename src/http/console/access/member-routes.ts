import { z } from 'zod';
import * as input from '../../../domain/input/input.js';
import {
  changeMember,
  handOverOwnership,
  inviteMember,
  listPeople,
  listProfiles,
  listUnits,
  removeMember,
  resendMemberInvitation,
  withdrawInvitation,
} from '../../../features/accounts/index.js';
import { consoleRoute, pageQuery, versionRead } from '../route.js';
import { knownPassword } from './shapes.js';

const chosenId = z.string().min(1, 'must not be blank');
const assignment = z.strictObject({
  profileId: chosenId,
  units: z.union([z.literal('all'), z.array(chosenId).min(1).max(1000)]),
});

export const memberRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/members',
    permission: 'manage_members',
    query: z.object({ ...pageQuery, search: z.string().max(200).optional() }),
    handle: ({ context, caller, query }) => listPeople(context, caller, query),
  }),
  consoleRoute({
    method: 'GET',
    path: '/members/choices',
    permission: 'manage_members',
    handle: async ({ context, caller }) => ({
      profiles: await listProfiles(context, caller),
      units: await listUnits(context.db.query, caller),
    }),
  }),
  consoleRoute({
    method: 'PUT',
    path: '/members/:id',
    permission: 'manage_members',
    body: assignment,
    status: 204,
    handle: async ({ context, caller, request, param, body }) =>
      changeMember(context, caller, { id: param('id'), version: versionRead(request) }, await body()),
  }),
  consoleRoute({
    method: 'DELETE',
    path: '/members/:id',
    permission: 'manage_members',
    status: 204,
    handle: ({ context, caller, param }) => removeMember(context, caller, param('id')),
  }),
  consoleRoute({
    method: 'POST',
    path: '/members/:id/ownership',
    permission: 'owner',
    body: z.strictObject({ profileId: chosenId, password: knownPassword }),
    status: 204,
    handle: async ({ context, caller, param, body }) =>
      handOverOwnership(context, caller, { ...(await body()), userId: param('id') }),
  }),
  consoleRoute({
    method: 'POST',
    path: '/invitations',
    permission: 'manage_members',
    body: assignment.extend({ name: input.personName, email: input.email }),
    status: 201,
    handle: async ({ context, caller, body }) => inviteMember(context, caller, await body()),
  }),
  consoleRoute({
    method: 'POST',
    path: '/invitations/:id/resend',
    permission: 'manage_members',
    status: 204,
    handle: ({ context, caller, param }) => resendMemberInvitation(context, caller, param('id')),
  }),
  consoleRoute({
    method: 'DELETE',
    path: '/invitations/:id',
    permission: 'manage_members',
    status: 204,
    handle: ({ context, caller, param }) => withdrawInvitation(context, caller, param('id')),
  }),
];
