import { sql } from 'kysely';
import { Refusal } from '../../../domain/errors.js';
import { after, MINUTE } from '../../../domain/time.js';
import { enqueue, type JobKind, retryParked } from '../../../platform/jobs/index.js';
import type { DamagedFile } from '../../../platform/storage/index.js';
import type { Context } from '../../context.js';
import { findHeldFile } from '../../upkeep/index.js';
import { clearNotice, raiseNotice } from '../../workspaces/index.js';
import { BYTES_A_RUN, isIntact } from './inspect-file.js';

const RECHECK = 'recheck_files';
const NOTICE = 'file_damaged';
const FILES_A_RUN = 100;
/** The jobs that give up on a damaged file. */
const READERS = ['certification', 'raising', 'send_mail'];

/** Storage calls this whenever it finds damage, whoever was reading. */
export async function reportDamage(
  { db, log, clock }: Pick<Context, 'db' | 'log' | 'clock'>,
  { storageKey, fault }: DamagedFile,
): Promise<void> {
  const file = await findHeldFile(db.query, storageKey);
  if (!file && fault === 'missing') throw new Refusal('not_found', 'The file was deleted meanwhile.');
  const known = await db.query
    .selectFrom('notices')
    .select('id')
    .where((row) => row.and({ workspaceId: file?.workspaceId ?? '', kind: NOTICE, subjectId: storageKey }))
    .executeTakeFirst();
  if (known) return;
  const facts = { file: storageKey, fault, holder: file?.holder, holder_id: file?.holderId };
  log.error(facts, 'A stored file is damaged, and is withheld until it is put back from a backup');
  if (!file) return;
  const { workspaceId, holder, holderId, holderName } = file;
  const envelopeId = holder === 'envelope' ? holderId : undefined;
  const details = { fault, holder, name: holderName };
  await db.transact(async (tx) => {
    await raiseNotice(tx, { workspaceId, kind: NOTICE, subjectId: storageKey, envelopeId, details }, clock.now());
    await enqueue(tx, [{ kind: RECHECK, subjectId: '', runAt: clock.now() }]);
  });
}

/** Takes a notice away once its file is back or is not needed any more, and lets the work that waited for it go on. */
export function recheckFilesJob(context: Context): JobKind {
  return { kind: RECHECK, slots: 1, run: () => recheck(context) };
}

async function recheck(context: Context): Promise<Date | undefined> {
  const { db, clock, log } = context;
  const notices = await db.query
    .selectFrom('notices')
    .select(['workspaceId', 'subjectId'])
    .where('kind', '=', NOTICE)
    .orderBy(sql`random()`)
    .limit(FILES_A_RUN)
    .execute();
  let bytes = 0;
  for (const notice of notices) {
    if (bytes >= BYTES_A_RUN) break;
    const file = await findHeldFile(db.query, notice.subjectId);
    bytes += file?.size ?? 0;
    if (file && !(await isIntact(context, file))) continue;
    await db.transact(async (tx) => {
      await clearNotice(tx, { ...notice, kind: NOTICE });
      await retryParked(tx, READERS, clock.now());
    });
    if (file) log.info({ file: file.storageKey }, 'A damaged file was put back');
  }
  return notices.length > 0 ? after(clock.now(), MINUTE * Math.max(1, bytes / BYTES_A_RUN)) : undefined;
}
