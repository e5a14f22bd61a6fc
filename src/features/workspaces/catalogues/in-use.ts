import type { Queries } from '../../../platform/database/index.js';
import type { Catalogue } from './references.js';

/** The columns that can name an entry of each catalogue. */
const NAMED_IN = {
  units: [
    ['envelopes', 'unitId'],
    ['folders', 'unitId'],
    ['templates', 'unitId'],
    ['applications', 'defaultUnitId'],
  ],
  folders: [
    ['envelopes', 'folderId'],
    ['folders', 'parentId'],
    ['templates', 'folderId'],
    ['applications', 'defaultFolderId'],
  ],
  roles: [['signers', 'roleId']],
  attachmentGroups: [['signers', 'attachmentGroupId']],
} as const;

export async function isInUse(
  queries: Queries,
  catalogue: Catalogue,
  { id, workspaceId }: { id: string; workspaceId: string },
): Promise<boolean> {
  for (const [table, column] of NAMED_IN[catalogue]) {
    if (await queries.selectFrom(table).select('id').where(column, '=', id).limit(1).executeTakeFirst()) return true;
  }
  for (const table of catalogue === 'units' ? (['members', 'memberInvitations'] as const) : []) {
    const grants = await queries.selectFrom(table).select('unitIds').where('workspaceId', '=', workspaceId).execute();
    if (grants.some(({ unitIds }) => unitIds?.includes(id))) return true;
  }
  const templates = await queries
    .selectFrom('templates')
    .select('slots')
    .where('workspaceId', '=', workspaceId)
    .execute();
  return templates.some(({ slots }) => slots.some((slot) => slot.roleId === id || slot.attachmentGroupId === id));
}
