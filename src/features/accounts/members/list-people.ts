import type { MemberCaller } from '../../../domain/access/caller.js';
import { covers, type Permission, type Units } from '../../../domain/access/permissions.js';
import { fold } from '../../../domain/input/input.js';
import { type Paged, pageOfList, type Queries } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { type InvitationMail, latestMemberInvitations } from '../../messaging/index.js';

/** A member, or someone invited to become one. */
export interface Person {
  /** The user's, or the invitation's. */
  id: string;
  status: 'owner' | 'member' | 'invited' | 'invitation_expired';
  name: string;
  email: string;
  profileId: string | null;
  profileName: string | null;
  units: Units;
  /** What became of an invitation's mail. */
  mail: InvitationMail | null;
  usesTotp: boolean;
  enteredAt: Date | null;
  /** The caller has all the access that this person has. */
  manageable: boolean;
  version: number;
}

type Row = Omit<Person, 'units' | 'manageable'> & { unitIds: string[] | null; permissions: Permission[] | null };

async function membersOf(queries: Queries, workspaceId: string): Promise<Row[]> {
  const rows = await queries
    .selectFrom('members')
    .innerJoin('users', 'users.id', 'members.userId')
    .innerJoin('workspaces', 'workspaces.id', 'members.workspaceId')
    .leftJoin('accessProfiles as profile', 'profile.id', 'members.profileId')
    .leftJoin('secondFactors', 'secondFactors.userId', 'users.id')
    .select(['users.id', 'users.name', 'email', 'profileId', 'unitIds', 'enteredAt', 'members.version'])
    .select(['profile.name as profileName', 'permissions', 'ownerId', 'confirmedAt'])
    .where('members.workspaceId', '=', workspaceId)
    .execute();
  return rows.map(({ ownerId, confirmedAt, ...row }) => ({
    ...row,
    status: row.id === ownerId ? 'owner' : 'member',
    mail: null,
    usesTotp: confirmedAt !== null,
  }));
}

async function invitedTo(queries: Queries, workspaceId: string, now: Date): Promise<Row[]> {
  const rows = await queries
    .selectFrom('memberInvitations as invitation')
    .innerJoin('accessProfiles as profile', 'profile.id', 'invitation.profileId')
    .select(['invitation.id', 'invitation.name', 'email', 'profileId', 'unitIds', 'expiresAt'])
    .select(['profile.name as profileName', 'permissions'])
    .where('invitation.workspaceId', '=', workspaceId)
    .execute();
  const mail = rows.length > 0 ? await latestMemberInvitations(queries, workspaceId) : null;
  return rows.map(({ expiresAt, ...row }) => ({
    ...row,
    status: expiresAt > now ? 'invited' : 'invitation_expired',
    mail: mail?.get(row.email) ?? null,
    usesTotp: false,
    enteredAt: null,
    version: 1,
  }));
}

/** The owner, then everyone by name. A workspace's people are few enough to search and sort here. */
export async function listPeople(
  { db, clock }: Context,
  caller: MemberCaller,
  { search = '', page }: { search?: string; page: number },
): Promise<Paged<Person>> {
  const { workspaceId } = caller;
  const rows = [...(await membersOf(db.query, workspaceId)), ...(await invitedTo(db.query, workspaceId, clock.now()))];
  const people = rows
    .filter(({ name, email }) => fold(`${name} ${email}`).includes(fold(search)))
    .sort(
      (one, other) =>
        Number(other.status === 'owner') - Number(one.status === 'owner') ||
        one.name.localeCompare(other.name, 'pt-BR'),
    )
    .map(({ unitIds, permissions, ...row }): Person => {
      const units = unitIds ?? 'all';
      return { ...row, units, manageable: permissions !== null && covers(caller, { permissions, units }) };
    });
  return pageOfList(people, page);
}
