import { Refusal } from '../../../domain/errors.js';
import type { User } from '../../../platform/database/index.js';
import { hashPassword, isRightPassword } from '../../../platform/passwords.js';
import type { Context } from '../../context.js';
import { auditAccount, findUserByEmail } from './accounts.js';
import { enterWorkspace } from './enter-workspace.js';
import { holdPassword } from './passwords.js';
import { passesSecondFactor } from './second-factor.js';
import { countTry, forgetLogIns } from './throttle.js';

export interface Credentials {
  email: string;
  password: string;
  /** From the authenticator, or a recovery code. */
  code?: string;
}

const loginFailed = (): Refusal => new Refusal('login_failed', 'The e-mail or the password is wrong.');

export async function proveIdentity(context: Context, given: Credentials, address: string): Promise<User> {
  const { db, clock } = context;
  await countTry(context, 'address', address);
  await countTry(context, 'logInFromAddress', `${given.email} ${address}`);
  await countTry(context, 'logInToAccount', given.email);
  const user = await findUserByEmail(db.query, given.email);
  if (!user) {
    // The same work as for a wrong password, so that the wait doesn't give away who has an account.
    await hashPassword(given.password);
    throw loginFailed();
  }
  const rightPassword = await isRightPassword(given.password, user.passwordHash);
  if (rightPassword && (await passesSecondFactor(context, user.id, given.code))) {
    await forgetLogIns(context, given.email, address);
    return user;
  }
  await db.transact((tx) => auditAccount(tx, user, 'session.refused', { address }, clock.now()));
  throw rightPassword
    ? new Refusal('totp_invalid', 'The code is wrong or was already used.', { param: 'code' })
    : loginFailed();
}

/** Opens the workspace that the person was last in, and answers the session's token. */
export async function logIn(context: Context, given: Credentials, address: string): Promise<string> {
  const user = await proveIdentity(context, given, address);
  return context.db.transact(async (tx) => {
    await holdPassword(tx, user);
    const member = await tx
      .selectFrom('members')
      .select(['workspaceId', 'userId'])
      .where('userId', '=', user.id)
      .orderBy(({ fn }) => fn.coalesce('enteredAt', 'createdAt'), 'desc')
      .executeTakeFirst();
    if (!member) throw new Refusal('no_workspace', 'This account no longer belongs to any workspace.');
    return enterWorkspace(tx, { ...member, address }, context.clock.now());
  });
}
