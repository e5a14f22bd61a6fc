import { Refusal } from '../../../domain/errors.js';
import { after, DAY, HOUR } from '../../../domain/time.js';
import type { Tx, User } from '../../../platform/database/index.js';
import { hashPassword } from '../../../platform/passwords.js';
import { randomToken, sha256Hex } from '../../../platform/secrets.js';
import type { Context } from '../../context.js';
import { queueMessages } from '../../messaging/index.js';
import { findWorkspace } from '../../workspaces/index.js';
import { auditAccount, findUserByEmail, requireUserByEmail, workspacesOf } from './accounts.js';
import { storePassword } from './passwords.js';
import { countTry, forgetLogIns } from './throttle.js';

export const linkInvalid = (): Refusal =>
  new Refusal('access_link_invalid', 'This link has expired or was already used.');

async function mintLink({ settings, clock }: Context, tx: Tx, userId: string, expiresAt: Date): Promise<string> {
  const token = randomToken();
  await tx.deleteFrom('passwordResets').where('expiresAt', '<=', clock.now()).where('userId', '=', userId).execute();
  await tx
    .insertInto('passwordResets')
    .values({ tokenHash: sha256Hex(token), userId, expiresAt })
    .execute();
  return `${settings.publicUrl}/reset-password/${token}`;
}

/** Answers the same whether or not the address has an account. */
export async function requestPasswordReset(context: Context, email: string, address: string): Promise<void> {
  const { db, clock, mailer } = context;
  if (!mailer) {
    throw new Refusal(
      'mail_not_configured',
      'This server sends no mail. Its operator can run "chancela member reset-password".',
    );
  }
  await countTry(context, 'address', address);
  await countTry(context, 'resetMail', email);
  const user = await findUserByEmail(db.query, email);
  if (!user) return;
  await db.transact(async (tx) => {
    const until = after(clock.now(), HOUR);
    const [first] = await workspacesOf(tx, user.id);
    await queueMessages(context, tx, [
      {
        workspaceId: null,
        kind: 'password_reset',
        recipientName: user.name,
        recipientAddress: user.email,
        locale: user.locale ?? (first ? (await findWorkspace(tx, first.id)).locale : 'pt-BR'),
        facts: { until: until.toISOString() },
        secret: await mintLink(context, tx, user.id, until),
      },
    ]);
  });
}

/** For the operator, who hands the link over. */
export async function issuePasswordReset(context: Context, email: string): Promise<string> {
  const user = await requireUserByEmail(context.db.query, email);
  return context.db.transact(async (tx) => {
    const now = context.clock.now();
    await auditAccount(tx, user, 'password.reset_issued', 'operator', now);
    return mintLink(context, tx, user.id, after(now, DAY));
  });
}

export async function findPasswordReset({ db, clock }: Context, token: string): Promise<User> {
  const user = await db.query
    .selectFrom('passwordResets')
    .innerJoin('users', 'users.id', 'passwordResets.userId')
    .selectAll('users')
    .where('tokenHash', '=', sha256Hex(token))
    .where('expiresAt', '>', clock.now())
    .executeTakeFirst();
  if (!user) throw linkInvalid();
  return user;
}

/** Starts no session, so that the second factor is still asked for. */
export async function resetPassword(context: Context, token: string, password: string, address: string): Promise<void> {
  const user = await findPasswordReset(context, token);
  const passwordHash = await hashPassword(password);
  await context.db.transact(async (tx) => {
    await tx.selectFrom('users').select('id').where('id', '=', user.id).forNoKeyUpdate().execute();
    const spent = await tx.deleteFrom('passwordResets').where('tokenHash', '=', sha256Hex(token)).executeTakeFirst();
    if (!spent.numDeletedRows) throw linkInvalid();
    await storePassword(tx, user.id, passwordHash);
    await auditAccount(tx, user, 'password.reset', { address }, context.clock.now());
  });
  await forgetLogIns(context, user.email, address);
}
