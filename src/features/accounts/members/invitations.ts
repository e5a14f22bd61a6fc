import type { MemberCaller } from '../../../domain/access/caller.js';
import { covers, type Grant } from '../../../domain/access/permissions.js';
import { Refusal } from '../../../domain/errors.js';
import { after, DAY } from '../../../domain/time.js';
import type { MemberInvitation, Tx } from '../../../platform/database/index.js';
import { newId, readId } from '../../../platform/ids.js';
import { randomToken, sha256Hex } from '../../../platform/secrets.js';
import type { Context } from '../../context.js';
import { queueMessages } from '../../messaging/index.js';
import { findWorkspace } from '../../workspaces/index.js';
import { countTry, findMemberCaller } from '../log-in/index.js';
import { type Assignment, checkAssignment } from './assignment.js';
import { assertCovers, findProfile, type Managing, manage } from './managing.js';

const LIFETIME = 7 * DAY;

type Offer = Pick<MemberInvitation, 'id' | 'name' | 'email' | 'profileId' | 'unitIds'>;

async function grantOf(managing: Managing, { profileId, unitIds }: Offer): Promise<Grant> {
  return { permissions: (await findProfile(managing, profileId)).permissions, units: unitIds ?? 'all' };
}

type Issuing = Pick<Managing, 'tx' | 'workspace' | 'now'> & { manager: Pick<MemberCaller, 'id' | 'name'> };

/** Stores the offer with a new link, which ends any earlier one, and mails it. */
async function issue(context: Context, { tx, workspace, manager, now }: Issuing, offer: Offer): Promise<void> {
  const token = randomToken();
  const link = {
    invitedBy: manager.id,
    tokenHash: sha256Hex(token),
    throughOutbox: !context.mailer,
    expiresAt: after(now, LIFETIME),
  };
  await tx
    .insertInto('memberInvitations')
    .values({ ...offer, ...link, workspaceId: workspace.id })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(link))
    .execute();
  await queueMessages(context, tx, [
    {
      workspaceId: workspace.id,
      kind: 'member_invitation',
      recipientName: offer.name,
      recipientAddress: offer.email,
      locale: workspace.locale,
      facts: { person: manager.name, until: link.expiresAt.toISOString() },
      secret: `${context.settings.publicUrl}/invitation/${token}`,
    },
  ]);
}

/** Gives every invitation that is still good a new link, in its inviter's name, and answers how many there were. */
export async function reissueInvitations(context: Context, tx: Tx): Promise<number> {
  const now = context.clock.now();
  const open = await tx
    .selectFrom('memberInvitations')
    .innerJoin('users', 'users.id', 'invitedBy')
    .selectAll('memberInvitations')
    .select('users.name as inviter')
    .where('expiresAt', '>', now)
    .execute();
  for (const { inviter, ...invitation } of open) {
    const workspace = await findWorkspace(tx, invitation.workspaceId);
    await issue(context, { tx, workspace, now, manager: { id: invitation.invitedBy, name: inviter } }, invitation);
  }
  return open.length;
}

async function assertNewcomer({ tx, workspace }: Managing, email: string): Promise<void> {
  const known = await tx
    .selectFrom('members')
    .innerJoin('users', 'users.id', 'members.userId')
    .select('email')
    .where((row) => row.and({ workspaceId: workspace.id, email }))
    .union(
      tx
        .selectFrom('memberInvitations')
        .select('email')
        .where((row) => row.and({ workspaceId: workspace.id, email })),
    )
    .executeTakeFirst();
  if (known) throw new Refusal('already_member', 'This person is already a member, or invited.', { param: 'email' });
}

export async function inviteMember(
  context: Context,
  caller: MemberCaller,
  input: Assignment & { name: string; email: string },
): Promise<{ id: string }> {
  await countTry(context, 'invitations', caller.workspaceId);
  const invited = { id: newId(), name: input.name, email: input.email.toLowerCase() };
  return manage(context, caller, async (managing) => {
    const { columns, details } = await checkAssignment(managing, input);
    await assertNewcomer(managing, invited.email);
    await issue(context, managing, { ...invited, ...columns });
    await managing.audit('member.invited', invited.id, { name: invited.name, email: invited.email, ...details });
    return { id: invited.id };
  });
}

async function findManageable(managing: Managing, invitationId: string): Promise<MemberInvitation> {
  const invitation = await managing.tx
    .selectFrom('memberInvitations')
    .selectAll()
    .where((row) => row.and({ id: readId(invitationId), workspaceId: managing.workspace.id }))
    .executeTakeFirst();
  if (!invitation) throw new Refusal('not_found', 'There is no such invitation.');
  assertCovers(managing.manager, await grantOf(managing, invitation));
  return invitation;
}

export async function resendMemberInvitation(
  context: Context,
  caller: MemberCaller,
  invitationId: string,
): Promise<void> {
  await countTry(context, 'invitations', caller.workspaceId);
  await manage(context, caller, async (managing) => {
    const invitation = await findManageable(managing, invitationId);
    await issue(context, managing, invitation);
    await managing.audit('member.invitation_resent', invitation.id, { name: invitation.name, email: invitation.email });
  });
}

async function withdraw({ tx, audit }: Managing, { id, name, email }: MemberInvitation): Promise<void> {
  await tx.deleteFrom('memberInvitations').where('id', '=', id).execute();
  await audit('member.invitation_withdrawn', id, { name, email });
}

export function withdrawInvitation(context: Context, caller: MemberCaller, invitationId: string): Promise<void> {
  return manage(context, caller, async (managing) => withdraw(managing, await findManageable(managing, invitationId)));
}

/** Or someone about to lose access could keep it, by inviting another address of their own. */
export async function withdrawWhatExceeds(managing: Managing, userId: string): Promise<void> {
  const workspaceId = managing.workspace.id;
  const inviter = await findMemberCaller(managing.tx, { workspaceId, userId }, null);
  const sent = await managing.tx
    .selectFrom('memberInvitations')
    .selectAll()
    .where((row) => row.and({ workspaceId, invitedBy: userId }))
    .execute();
  for (const invitation of sent) {
    const stands =
      inviter?.permissions.includes('manage_members') && covers(inviter, await grantOf(managing, invitation));
    if (!stands) await withdraw(managing, invitation);
  }
}
