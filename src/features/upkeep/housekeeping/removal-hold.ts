import { randomUUID } from 'node:crypto';
import { after, MINUTE } from '../../../domain/time.js';
import { LOCAL_ONLY } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';

const HOLD = `${LOCAL_ONLY}removal_hold:`;
// A hold must run out if its process dies, so it follows the real time rather than the clock that was passed in.
const holdEnd = (): string => after(new Date(), 5 * MINUTE).toISOString();

/** Keeps every file that a snapshot taken inside `work` names, even if its row is deleted meanwhile. */
export async function holdingRemovals<Result>({ db, log }: Context, work: () => Promise<Result>): Promise<Result> {
  const name = HOLD + randomUUID();
  await db.query.insertInto('installation').values({ name, value: holdEnd() }).execute();
  const renewal = setInterval(() => {
    const renewing = db.query.updateTable('installation').set({ value: holdEnd() }).where('name', '=', name);
    renewing.execute().catch((err) => log.warn({ err }, 'The hold on removing files could not be renewed'));
  }, MINUTE);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    await Promise.allSettled([db.query.deleteFrom('installation').where('name', '=', name).execute()]);
  }
}

/** Ask after learning that no row names a file, and before removing it. */
export async function removalsAreHeld({ db }: Context): Promise<boolean> {
  const holds = await db.query.selectFrom('installation').select('value').where('name', 'like', `${HOLD}%`).execute();
  return holds.some(({ value }) => new Date(value) > new Date());
}
