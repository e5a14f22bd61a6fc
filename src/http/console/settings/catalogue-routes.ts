import { z } from 'zod';
import type { MemberCaller } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import * as input from '../../../domain/input/input.js';
import {
  type Catalogue,
  createEntry,
  editEntry,
  givenId,
  listCatalogue,
  listPlaces,
  planRemoval,
  removeEntry,
  restoreEntry,
} from '../../../features/workspaces/index.js';
import { type AttachmentGroup, type CatalogueEntry, pageOfList } from '../../../platform/database/index.js';
import type { Call } from '../../route.js';
import { id } from '../../wire.js';
import { consoleRoute, pageQuery } from '../route.js';
import { seenIn } from '../seen.js';

const permission = 'manage_settings';

const named = z.strictObject({ name: input.personName, givenId: givenId.nullish() });
const folder = named.extend({ unitId: id, parentId: id.nullable().default(null) });
const group = named.extend({
  items: z
    .array(z.strictObject({ label: input.personName, required: z.boolean() }))
    .min(1, 'must not be blank')
    .max(20)
    .superRefine((items, context) => {
      const labels = items.map(({ label }) => input.fold(label));
      const repeated = labels.findIndex((label, index) => labels.indexOf(label) < index);
      if (repeated >= 0) context.addIssue({ code: 'custom', path: [repeated, 'label'], message: 'is given twice' });
    }),
});
const SHAPES = { units: named, folders: folder, roles: named, attachmentGroups: group };

function catalogueIn({ param }: Pick<Call<unknown>, 'param'>): Catalogue {
  if (Object.hasOwn(SHAPES, param('kind'))) return param('kind') as Catalogue;
  throw new Refusal('not_found', 'There is no such catalogue.');
}

type Listed = CatalogueEntry & Partial<Pick<AttachmentGroup, 'items'>> & { path?: string[] };

async function listEntries({ context: { db }, caller }: Call<MemberCaller>, kind: Catalogue): Promise<Listed[]> {
  const entries: Listed[] =
    kind === 'folders'
      ? (await listPlaces(db.query, caller)).filter(({ folderId }) => folderId)
      : await listCatalogue(db.query, caller, kind);
  return entries.toSorted((one, other) => Number(!!one.archivedAt) - Number(!!other.archivedAt));
}

export const catalogueRoutes = [
  ...(Object.keys(SHAPES) as Catalogue[]).flatMap((kind) => [
    consoleRoute({
      method: 'GET',
      path: `/catalogues/${kind}`,
      permission,
      query: z.object(pageQuery),
      handle: async (call) => pageOfList(await listEntries(call, kind), call.query.page),
    }),
    consoleRoute({
      method: 'POST',
      path: `/catalogues/${kind}`,
      permission,
      body: SHAPES[kind],
      status: 201,
      handle: async ({ context, caller, body }): Promise<CatalogueEntry> =>
        createEntry(context, caller, kind, await body()),
    }),
  ]),
  consoleRoute({
    method: 'GET',
    path: '/places',
    permission,
    handle: ({ context, caller }) => listPlaces(context.db.query, caller),
  }),
  consoleRoute({
    method: 'PATCH',
    path: '/catalogues/:kind/:id',
    permission,
    body: group.partial(),
    handle: async (call): Promise<CatalogueEntry> =>
      editEntry(call.context, call.caller, catalogueIn(call), seenIn(call), await call.body()),
  }),
  consoleRoute({
    method: 'GET',
    path: '/catalogues/:kind/:id/removal',
    permission,
    handle: (call) => planRemoval(call.context.db.query, call.caller, catalogueIn(call), call.param('id')),
  }),
  consoleRoute({
    method: 'DELETE',
    path: '/catalogues/:kind/:id',
    permission,
    handle: async (call) => ({
      outcome: await removeEntry(call.context, call.caller, catalogueIn(call), seenIn(call)),
    }),
  }),
  consoleRoute({
    method: 'POST',
    path: '/catalogues/:kind/:id/restore',
    permission,
    status: 204,
    handle: (call) => restoreEntry(call.context, call.caller, catalogueIn(call), seenIn(call)),
  }),
];
