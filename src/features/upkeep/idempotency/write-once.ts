import { after, DAY, HOUR } from '../../../domain/time.js';
import type { Queries, Tx } from '../../../platform/database/index.js';
import type { JobKind } from '../../../platform/jobs/index.js';
import { sha256Hex } from '../../../platform/secrets.js';
import type { Context } from '../../context.js';

const REMEMBERED_FOR = 30 * DAY;

/** An `Idempotency-Key`, with all that it is scoped to. */
export interface IdempotencyClaim {
  apiKeyId: string;
  method: string;
  path: string;
  key: string;
}

export interface Written<Result> {
  result: Result;
  replayed: boolean;
}

function hashOf({ apiKeyId, method, path, key }: IdempotencyClaim): string {
  return sha256Hex(JSON.stringify([apiKeyId, method, path, key]));
}

/** What an earlier call with this claim gave, for work that must not be repeated and can't run in a transaction. */
export async function findWritten<Result>(
  queries: Queries,
  claim: IdempotencyClaim | null,
  now: Date,
): Promise<Written<Result> | null> {
  if (!claim) return null;
  const earlier = await queries
    .selectFrom('idempotentWrites')
    .select('outcome')
    .where('claimHash', '=', hashOf(claim))
    .where('createdAt', '>=', after(now, -REMEMBERED_FOR))
    .executeTakeFirst();
  return earlier ? { result: earlier.outcome.result as Result, replayed: true } : null;
}

/**
 * Runs `write` unless the claim has already been made, in which case it answers with that call's result, which must be
 * JSON and hold no secret in the clear. The claim commits with the write, so a refused attempt does not use it up.
 */
export async function writeOnce<Result>(
  tx: Tx,
  claim: IdempotencyClaim | null,
  now: Date,
  write: () => Result | Promise<Result>,
): Promise<Written<Result>> {
  if (!claim) return { result: await write(), replayed: false };
  const claimHash = hashOf(claim);
  const fresh = { outcome: {}, createdAt: now };
  // A concurrent call with the same claim waits here until the first has committed or rolled back.
  const won = await tx
    .insertInto('idempotentWrites')
    .values({ claimHash, ...fresh })
    .onConflict((conflict) =>
      conflict
        .column('claimHash')
        .doUpdateSet(fresh)
        .where('idempotentWrites.createdAt', '<', after(now, -REMEMBERED_FOR)),
    )
    .returning('claimHash')
    .executeTakeFirst();
  const earlier = won ? null : await findWritten<Result>(tx, claim, now);
  if (earlier) return earlier;
  const result = await write();
  await tx.updateTable('idempotentWrites').set({ outcome: { result } }).where('claimHash', '=', claimHash).execute();
  return { result, replayed: false };
}

export function idempotencyExpiryJob({ db, clock }: Context): JobKind {
  return {
    kind: 'forget_idempotency_keys',
    slots: 1,
    everyMs: HOUR,
    async run() {
      await db.unhurried
        .deleteFrom('idempotentWrites')
        .where('createdAt', '<', after(clock.now(), -REMEMBERED_FOR))
        .execute();
      return undefined;
    },
  };
}
