import type { Database, Queries } from './database/index.js';

const NAME = 'hold';

/** A backup brings back what was ended or done after it, so a restored installation waits for its operator. */
export interface Hold {
  /** The instant of the backup. */
  backupAt: Date;
}

/** Null unless the installation is held. Not for use inside a transaction. */
export type HoldReader = () => Promise<Hold | null>;

/** The row of `installation` that holds it. */
export function holdRow({ backupAt }: Hold): { name: string; value: string } {
  return { name: NAME, value: backupAt.toISOString() };
}

/** Only an installation with no account can be restored into, so once it has one and no hold, asking costs nothing. */
export function watchHold(db: Database): HoldReader {
  let isFreeForGood = false;
  return async () => {
    if (isFreeForGood) return null;
    const { backupAt, account } = await db.query
      .selectNoFrom(({ selectFrom }) => [
        selectFrom('installation').select('value').where('name', '=', NAME).as('backupAt'),
        selectFrom('users').select('id').limit(1).as('account'),
      ])
      .executeTakeFirstOrThrow();
    if (backupAt) return { backupAt: new Date(backupAt) };
    isFreeForGood = account !== null;
    return null;
  };
}

/** False if someone else lifted it first. */
export async function liftHold(queries: Queries): Promise<boolean> {
  return (await queries.deleteFrom('installation').where('name', '=', NAME).returning('name').execute()).length > 0;
}
