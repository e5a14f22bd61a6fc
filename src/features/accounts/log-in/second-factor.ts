import { randomInt } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';
import { Refusal } from '../../../domain/errors.js';
import type { Queries, SecondFactor, Tx } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { countTry, forgetTries } from './throttle.js';

const RECOVERY_CODES = 10;
// Without the letters and digits that are mistaken for one another on paper.
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

export function findSecondFactor(queries: Queries, userId: string): Promise<SecondFactor | undefined> {
  return queries.selectFrom('secondFactors').selectAll().where('userId', '=', userId).executeTakeFirst();
}

/** Without the spaces, dashes and capitals that people add. */
function bare(code: string): string {
  return code.replace(/[^a-z\d]/gi, '').toLowerCase();
}

/** The period that the code belongs to, if it is this one or a neighbour. */
export function stepOf({ secrets, clock }: Context, factor: SecondFactor, code: string): number | null {
  const totp = new TOTP({ secret: Secret.fromBase32(secrets.decrypt(factor.sealedSecret)) });
  const timestamp = clock.now().getTime();
  const drift = totp.validate({ token: bare(code), timestamp, window: 1 });
  return drift === null ? null : totp.counter({ timestamp }) + drift;
}

function recoveryHash({ secrets }: Context, code: string): string {
  return secrets.keyedHash('recovery code', bare(code));
}

export function wrongCode(): Refusal {
  return new Refusal('totp_invalid', 'The code is wrong or was already used.', { param: 'code' });
}

/** Uses a code up, in the transaction that lets its holder in. It refuses if another request has done so meanwhile. */
export type Spend = (tx: Tx) => Promise<void>;

function periodSpend({ userId, lastStep }: SecondFactor, step: number): Spend | null {
  if (step <= lastStep) return null;
  return async (tx) => {
    await tx
      .updateTable('secondFactors')
      .set({ lastStep: step })
      .where('lastStep', '<', step)
      .where('userId', '=', userId)
      .returning('userId')
      .executeTakeFirstOrThrow(wrongCode);
  };
}

async function recoverySpend(context: Context, userId: string, code: string): Promise<Spend | null> {
  const wanted = { userId, codeHash: recoveryHash(context, code) };
  const unused = await context.db.query
    .selectFrom('recoveryCodes')
    .select('userId')
    .where((row) => row.and(wanted))
    .executeTakeFirst();
  if (!unused) return null;
  return async (tx) => {
    await tx
      .deleteFrom('recoveryCodes')
      .where((row) => row.and(wanted))
      .returning('userId')
      .executeTakeFirstOrThrow(wrongCode);
  };
}

/** Null for a wrong code. An account that has no second factor has nothing to spend. */
export async function checkSecondFactor(context: Context, userId: string, code?: string): Promise<Spend | null> {
  const factor = await findSecondFactor(context.db.query, userId);
  if (!factor?.confirmedAt) return () => Promise.resolve();
  if (!code)
    throw new Refusal('totp_required', 'This account also needs a code from its authenticator.', { param: 'code' });
  await countTry(context, 'secondFactor', userId);
  const step = stepOf(context, factor, code);
  const spend = step === null ? await recoverySpend(context, userId, code) : periodSpend(factor, step);
  if (spend) await forgetTries(context, 'secondFactor', userId);
  return spend;
}

export async function replaceRecoveryCodes(context: Context, tx: Tx, userId: string): Promise<string[]> {
  const half = (): string => Array.from({ length: 5 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  const codes = Array.from({ length: RECOVERY_CODES }, () => `${half()}-${half()}`);
  await tx.deleteFrom('recoveryCodes').where('userId', '=', userId).execute();
  await tx
    .insertInto('recoveryCodes')
    .values(codes.map((code) => ({ userId, codeHash: recoveryHash(context, code) })))
    .execute();
  return codes;
}
