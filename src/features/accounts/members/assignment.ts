import type { MemberCaller } from '../../../domain/access/caller.js';
import type { Units } from '../../../domain/access/permissions.js';
import { Refusal } from '../../../domain/errors.js';
import type { Details, Queries } from '../../../platform/database/index.js';
import { assertCovers, findProfile, type Managing } from './managing.js';

/** The access that a member has, or that an invitation offers. */
export interface Assignment {
  profileId: string;
  units: Units;
}

export interface CheckedAssignment {
  columns: { profileId: string; unitIds: string[] | null };
  /** For the audit log. */
  details: Details;
}

export function listUnits(
  queries: Queries,
  { workspaceId }: MemberCaller,
): Promise<{ id: string; name: string; archivedAt: Date | null }[]> {
  return queries
    .selectFrom('units')
    .select(['id', 'name', 'archivedAt'])
    .where('workspaceId', '=', workspaceId)
    .orderBy('id')
    .execute();
}

/** Refuses access that isn't the workspace's, or isn't the manager's to give. */
export async function checkAssignment(
  managing: Managing,
  { profileId, units }: Assignment,
): Promise<CheckedAssignment> {
  const { id, name, permissions } = await findProfile(managing, profileId);
  const known = await listUnits(managing.tx, managing.manager);
  const chosen = units === 'all' ? null : known.filter((unit) => units.includes(unit.id));
  if (chosen && chosen.length < new Set(units).size) {
    throw new Refusal('unit_not_found', 'The workspace has no such unit.', { param: 'units' });
  }
  assertCovers(managing.manager, { permissions, units });
  return {
    columns: { profileId: id, unitIds: chosen?.map((unit) => unit.id) ?? null },
    details: { profile: name, units: chosen?.map((unit) => unit.name) ?? 'all' },
  };
}

/** A member's access by its names, as the audit log compares it. Null is every unit. */
export async function namedAccess(
  { tx, workspace, manager }: Managing,
  userId: string,
): Promise<{ profile: string; units: string[] | null }> {
  const { name, unitIds } = await tx
    .selectFrom('members')
    .innerJoin('accessProfiles', 'accessProfiles.id', 'members.profileId')
    .select(['name', 'unitIds'])
    .where((row) => row.and({ 'members.workspaceId': workspace.id, userId }))
    .executeTakeFirstOrThrow();
  const known = await listUnits(tx, manager);
  return { profile: name, units: unitIds && known.filter(({ id }) => unitIds.includes(id)).map((unit) => unit.name) };
}
