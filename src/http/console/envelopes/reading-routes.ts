import { z } from 'zod';
import { ENVELOPE_STATUSES } from '../../../domain/envelopes/envelope.js';
import { COLLECTING_STATUSES } from '../../../domain/envelopes/statuses.js';
import { LIMITS } from '../../../domain/limits.js';
import { findDocument, searchEnvelopes } from '../../../features/archive/index.js';
import { findChoices } from '../../../features/authoring/index.js';
import { findEnvelope, readTrail } from '../../../features/envelopes/index.js';
import { downloadArtifact } from '../../../features/evidence/index.js';
import { configuredChannels, findWorkspace } from '../../../features/workspaces/index.js';
import { downloadAnswer, storedFileAnswer } from '../../files.js';
import { id } from '../../wire.js';
import { consoleRoute, pageQuery } from '../route.js';
import { rowsFor, showEnvelope } from './present.js';

const permission = 'member';

const listQuery = z.object({
  ...pageQuery,
  q: z.string().trim().max(LIMITS.titleLength).optional(),
  /** `open` is any in which someone has yet to sign. */
  status: z.enum([...ENVELOPE_STATUSES, 'open']).optional(),
  unit: id.optional(),
  folder: id.optional(),
  origin: z.enum(['member', 'api_key', 'application', 'test']).optional(),
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
  trashed: z.stringbool().optional(),
});

export const readingRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/envelopes',
    permission,
    query: listQuery,
    async handle({ context, caller, query: { page, q, status, unit, folder, trashed = false, ...rest } }) {
      const statuses = status === 'open' ? COLLECTING_STATUSES : status && [status];
      const filter = { ...rest, text: q, statuses, unitId: unit, folderId: folder, trashed };
      const { states, hasMore } = await searchEnvelopes(context.db.query, caller, filter, page);
      return { items: states.map(await rowsFor(context, states)), page, hasMore };
    },
  }),
  consoleRoute({
    method: 'GET',
    path: '/envelope-choices',
    permission,
    async handle({ context: { db }, caller }) {
      const { embedOrigins, qualifiedSignatures } = await findWorkspace(db.query, caller.workspaceId);
      return {
        ...(await findChoices(db.query, caller)),
        channels: await configuredChannels(db.query, caller.workspaceId),
        embedOrigins,
        qualifiedSignatures,
      };
    },
  }),
  consoleRoute({
    method: 'GET',
    path: '/envelopes/:id',
    permission,
    handle: ({ context, caller, param }) => showEnvelope(context, caller, param('id')),
  }),
  consoleRoute({
    method: 'GET',
    path: '/envelopes/:id/trail',
    permission,
    async handle({ context: { db }, caller, param }) {
      const { envelope } = await findEnvelope(db.query, caller, param('id'));
      return { entries: await readTrail(db.query, envelope.id) };
    },
  }),
  consoleRoute({
    method: 'GET',
    path: '/envelopes/:id/documents/:which',
    permission,
    async handle({ context: { db, storage }, caller, param, reply }) {
      const file = await findDocument(db.query, caller, param('id'), param('which'));
      return storedFileAnswer(reply, storage, file, { ...file, disposition: 'inline' });
    },
  }),
  consoleRoute({
    method: 'GET',
    path: '/envelopes/:id/artifacts/:kind',
    permission,
    async handle({ context, caller, param, reply }) {
      return downloadAnswer(reply, await downloadArtifact(context, caller, param('id'), param('kind')));
    },
  }),
];
