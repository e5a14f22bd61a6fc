import { type MemberCaller, SYSTEM } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import type { Details, Queries, Tx, User } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import { type AuditedAct, recordAudit } from '../../workspaces/index.js';
import { findMemberCaller } from './sessions.js';

export function findUser(queries: Queries, userId: string): Promise<User> {
  return queries.selectFrom('users').selectAll().where('id', '=', userId).executeTakeFirstOrThrow();
}

export function findUserByEmail(queries: Queries, email: string): Promise<User | undefined> {
  return queries.selectFrom('users').selectAll().where('email', '=', email.toLowerCase()).executeTakeFirst();
}

/** For the operator's commands, which may say whether an account exists. */
export async function requireUserByEmail(queries: Queries, email: string): Promise<User> {
  const user = await findUserByEmail(queries, email.trim());
  if (!user) throw new Refusal('not_found', `No account has the address ${email}.`);
  return user;
}

export type NewAccount = Pick<User, 'email' | 'name' | 'passwordHash' | 'confinedTo'>;

export async function createAccount(tx: Tx, account: NewAccount, now: Date): Promise<string> {
  const created = await tx
    .insertInto('users')
    .values({ ...account, id: newId(), email: account.email.toLowerCase(), version: 1, createdAt: now })
    .onConflict((conflict) => conflict.column('email').doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!created) throw new Refusal('invalid_state', 'An account with this address has just been created.');
  return created.id;
}

export function workspacesOf(queries: Queries, userId: string): Promise<{ id: string; name: string }[]> {
  return queries
    .selectFrom('members')
    .innerJoin('workspaces', 'workspaces.id', 'members.workspaceId')
    .select(['workspaces.id', 'workspaces.name'])
    .where('members.userId', '=', userId)
    .orderBy('workspaces.id')
    .execute();
}

/** What happens to an account concerns every workspace that it opens. */
export async function auditAccount(
  tx: Tx,
  user: Pick<User, 'id' | 'name'>,
  action: AuditedAct['action'],
  by: Pick<MemberCaller, 'address'> | 'operator',
  now: Date,
  facts: Details = {},
): Promise<void> {
  for (const { id: workspaceId } of await workspacesOf(tx, user.id)) {
    const member = by === 'operator' ? null : await findMemberCaller(tx, { workspaceId, userId: user.id }, by.address);
    await recordAudit(
      tx,
      member ?? SYSTEM,
      { workspaceId, action, subjectId: user.id, details: { name: user.name, ...facts } },
      now,
    );
  }
}
