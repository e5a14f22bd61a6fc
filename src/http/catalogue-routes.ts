// The catalogues that a creation can name, which both APIs list.
import { z } from 'zod';
import type { Sender } from '../domain/access/caller.js';
import { type Catalogue, listCatalogue } from '../features/workspaces/index.js';
import { type Documented, type Route, routeDefiner } from './route.js';
import { id } from './wire.js';

const LISTS: [Catalogue, path: string, operationId: string][] = [
  ['units', 'units', 'listUnits'],
  ['folders', 'folders', 'listFolders'],
  ['roles', 'roles', 'listRoles'],
  ['attachmentGroups', 'attachment-groups', 'listAttachmentGroups'],
];

const inUnit = { unit_id: id.optional().describe('Only on a folder: the unit that it is in.') };

export function catalogueRoutes({ showUnits }: { showUnits: boolean }): (Route<Sender> & Documented)[] {
  const entry = z.object({ id, name: z.string(), ...(showUnits && inUnit) }).meta({ id: 'CatalogueEntry' });
  const answer = z.object({ data: z.array(entry) }).meta({ id: 'Catalogue' });
  const present = (row: { id: string; name: string; unitId?: string }): z.input<typeof entry> => ({
    id: row.id,
    name: row.name,
    unit_id: showUnits ? row.unitId : undefined,
  });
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
        const entries = await listCatalogue(context.db.query, caller, catalogue);
        return { data: entries.filter(({ archivedAt }) => !archivedAt).map(present) };
      },
    }),
  );
}
