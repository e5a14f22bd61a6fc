import type { MemberCaller } from '../../../domain/access/caller.js';
import type { Grant } from '../../../domain/access/permissions.js';
import { Refusal } from '../../../domain/errors.js';
import type { AttachmentGroup, CatalogueEntry, Folder, Queries, Tables } from '../../../platform/database/index.js';
import { type Catalogue, listCatalogue } from '../../workspaces/index.js';

/** A member, with the units that they may send from. */
export type Author = MemberCaller & Pick<Grant, 'units'>;

export interface Choices {
  units: CatalogueEntry[];
  folders: Folder[];
  roles: CatalogueEntry[];
  attachmentGroups: AttachmentGroup[];
}

function maySendFrom({ units }: Author, unitId: string): boolean {
  return units === 'all' || units.includes(unitId);
}

export function assertMaySendFrom(author: Author, unitId: string): void {
  if (maySendFrom(author, unitId)) return;
  throw new Refusal('unit_not_found', 'unit_id names no unit that you may send from.', { param: 'unit_id' });
}

/** The catalogue entries that the member may put in a draft, oldest first. */
export async function findChoices(queries: Queries, author: Author): Promise<Choices> {
  const entriesOf = async <Name extends Catalogue>(catalogue: Name): Promise<Tables[Name][]> =>
    (await listCatalogue(queries, author, catalogue)).filter(({ archivedAt }) => archivedAt === null);
  const units = (await entriesOf('units')).filter(({ id }) => maySendFrom(author, id));
  return {
    units,
    folders: (await entriesOf('folders')).filter(({ unitId }) => units.some(({ id }) => id === unitId)),
    roles: await entriesOf('roles'),
    attachmentGroups: await entriesOf('attachmentGroups'),
  };
}

export function firstUnitOf({ units: [first] }: Choices): string {
  if (!first) throw new Refusal('unit_required', 'There is no unit that you may send from.');
  return first.id;
}
