// The catalogues that a creation can name, which both APIs list.
import { z } from 'zod';
import type { Sender } from '../domain/access/caller.js';
import { type Catalogue, listCatalogue, shownIds } from '../features/workspaces/index.js';
import type { CatalogueEntry } from '../platform/database/index.js';
import { shownId } from './catalogue-ids.js';
import { type Documented, type Route, routeDefiner } from './route.js';

const LISTS: [Catalogue, path: string, operationId: string][] = [
  ['units', 'units', 'listUnits'],
  ['folders', 'folders', 'listFolders'],
  ['roles', 'roles', 'listRoles'],
  ['attachmentGroups', 'attachment-groups', 'listAttachmentGroups'],
];

type Listed = CatalogueEntry & { unitId?: string };

const inUnit = { unit_id: shownId.optional().describe('Only on a folder: the unit that it is in.') };

export function catalogueRoutes({ showUnits }: { showUnits: boolean }): (Route<Sender> & Documented)[] {
  const entry = z.object({ id: shownId, name: z.string(), ...(showUnits && inUnit) }).meta({ id: 'CatalogueEntry' });
  const answer = z.object({ data: z.array(entry) }).meta({ id: 'Catalogue' });
  return LISTS.map(([catalogue, path, operationId]) =>
    routeDefiner<Sender, Documented>()({
      operationId,
      summary: `List the ${path.replace('-', ' ')}`,
      description: 'The ids that a creation can name. Archived ones are left out.',
      tag: 'Catalogues',
      method: 'GET',
      path: `/${path}`,
      answer,
      refusals: [],
      async handle({ context, caller }) {
        const entries: Listed[] = await listCatalogue(context.db.query, caller, catalogue);
        const usable = entries.filter(({ archivedAt }) => !archivedAt);
        const shown = await shownIds(
          context.db.query,
          caller.workspaceId,
          usable.map(({ unitId }) => unitId),
        );
        const data = usable.map(({ id, givenId, name, unitId }) => ({
          id: givenId ?? id,
          name,
          unit_id: showUnits ? shown(unitId) : undefined,
        }));
        return { data };
      },
    }),
  );
}
