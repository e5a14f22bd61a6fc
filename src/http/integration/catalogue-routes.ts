import { z } from 'zod';
import { type Catalogue, listCatalogue } from '../../features/workspaces/index.js';
import { id } from '../wire.js';
import { type IntegrationRoute, integrationRoute } from './route.js';

const entry = z.object({ id, name: z.string() }).meta({ id: 'CatalogueEntry' });
const catalogueShape = z.object({ data: z.array(entry) }).meta({ id: 'Catalogue' });

function catalogueRoute(catalogue: Catalogue, path: string, operationId: string): IntegrationRoute {
  return integrationRoute({
    operationId,
    summary: `List the ${path.replace('-', ' ')}`,
    description: 'The ids that a creation can name. Archived ones are left out.',
    tag: 'Catalogues',
    method: 'GET',
    path: `/${path}`,
    answer: catalogueShape,
    refusals: [],
    async handle({ context, caller }) {
      const entries = await listCatalogue(context.db.query, caller, catalogue);
      return { data: entries.filter(({ archivedAt }) => !archivedAt).map(({ id, name }) => ({ id, name })) };
    },
  });
}

export const catalogueRoutes = [
  catalogueRoute('units', 'units', 'listUnits'),
  catalogueRoute('folders', 'folders', 'listFolders'),
  catalogueRoute('roles', 'roles', 'listRoles'),
  catalogueRoute('attachmentGroups', 'attachment-groups', 'listAttachmentGroups'),
];
