import { after, DAY, MINUTE } from '../../../domain/time.js';
import { LOCAL_ONLY } from '../../../platform/database/index.js';
import type { JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { findHeldFilesAfter } from '../../upkeep/index.js';
import { BYTES_A_RUN, isIntact } from './inspect-file.js';

const LAST_CHECKED = `${LOCAL_ONLY}last_checked_file`;
const FILES_A_RUN = 500;
const PAUSE = 5 * MINUTE;

/** Reads every file in turn, a few at a time, and starts over a day after the last. */
export function checkFilesJob(context: Context): JobKind {
  return { kind: 'check_files', slots: 1, everyMs: DAY, run: () => checkNextFiles(context) };
}

async function checkNextFiles(context: Context): Promise<Date | undefined> {
  const { query } = context.db;
  const place = await query.selectFrom('installation').select('value').where('name', '=', LAST_CHECKED).execute();
  const files = await findHeldFilesAfter(query, place[0]?.value ?? '', FILES_A_RUN);
  let bytes = 0;
  for (const [index, file] of files.entries()) {
    await isIntact(context, file).catch(async (error) => {
      // While storage itself answers, one file that can't be read must not keep the rest from their turn.
      await context.storage.check();
      context.log.error({ err: error, file: file.storageKey }, 'A stored file could not be read');
    });
    bytes += file.size ?? 0;
    if (bytes < BYTES_A_RUN && index + 1 < FILES_A_RUN) continue;
    const value = file.storageKey;
    await query
      .insertInto('installation')
      .values({ name: LAST_CHECKED, value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      .execute();
    return after(context.clock.now(), PAUSE);
  }
  if (place.length > 0) await query.deleteFrom('installation').where('name', '=', LAST_CHECKED).execute();
  return undefined;
}
