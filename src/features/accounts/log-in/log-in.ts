import { Refusal } from '../../../domain/errors.js';
import type { Tx, User } from '../../../platform/database/index.js';
import { hashPassword, isRightPassword } from '../../../platform/passwords.js';
import type { Context } from '../../context.js';
import { auditAccount, findUserByEmail } from './accounts.js';
import { enterWorkspace } from './enter-workspace.js';
import { holdPassword } from './passwords.js';
import { checkSecondFactor, wrongCode } from './second-factor.js';
import { countTry, forgetLogIns } from './throttle.js';

export interface Credentials {
  email: string;
  password: string;
  /** From the authenticator, or a recovery code. */
  code?: string;
}

const loginFailed = (): Refusal => new Refusal('login_failed', 'The e-mail or the password is wrong.');

export interface Identity {
  user: User;
  /** Call in the transaction that lets them in, so that a refusal there leaves their code unspent. */
  hold(tx: Tx): Promise<void>;
}

export async function proveIdentity(context: Context, given: Credentials, address: string): Promise<Identity> {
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
  const spendCode = rightPassword && (await checkSecondFactor(context, user.id, given.code));
  if (spendCode) {
    await forgetLogIns(context, given.email, address);
    return { user, hold: (tx) => holdPassword(tx, user).then(() => spendCode(tx)) };
  }
  await db.transact((tx) => auditAccount(tx, user, 'session.refused', { address }, clock.now()));
  throw rightPassword ? wrongCode() : loginFailed();
}

/** Opens the workspace that the person was last in, and answers the session's token. */
export async function logIn(context: Context, given: Credentials, address: string): Promise<string> {
  const { user, hold } = await proveIdentity(context, given, address);
  return context.db.transact(async (tx) => {
    await hold(tx);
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
