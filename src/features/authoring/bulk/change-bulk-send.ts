import type { MemberCaller } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import type { BulkSend, Queries, Tx } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { assertNotStarted, findBulkSend } from './find-bulk-send.js';

export interface BulkEdit {
  member: MemberCaller;
  id: string;
  /** The one that the member saw. */
  version: number;
}

export function assertVersion(bulk: BulkSend, { version }: BulkEdit): void {
  if (bulk.version !== version) throw new Refusal('stale_version', 'This bulk send was changed after you read it.');
}

export async function updateBulkSend(
  queries: Queries,
  id: string,
  changes: Partial<BulkSend>,
  now: Date,
): Promise<void> {
  await queries
    .updateTable('bulkSends')
    .set({ ...changes, updatedAt: now })
    .where('id', '=', id)
    .execute();
}

/** Asked before the slow part of a change, and again under its lock. */
export async function findEditable(queries: Queries, edit: BulkEdit, lock?: 'lock'): Promise<BulkSend> {
  const bulk = await findBulkSend(queries, edit.member, edit.id, lock);
  assertNotStarted(bulk);
  assertVersion(bulk, edit);
  return bulk;
}

/** Any change before the start voids the check, whose rows go with it. */
export function editBulkSend(
  { db, clock }: Context,
  edit: BulkEdit,
  work: (tx: Tx, bulk: BulkSend) => Promise<Partial<BulkSend>>,
): Promise<void> {
  return db.transact(async (tx) => {
    const bulk = await findEditable(tx, edit, 'lock');
    await tx.deleteFrom('bulkRows').where('bulkSendId', '=', bulk.id).execute();
    const changes = await work(tx, bulk);
    await updateBulkSend(
      tx,
      bulk.id,
      { status: 'draft', stopReason: null, rowsCompared: false, version: bulk.version + 1, ...changes },
      clock.now(),
    );
  });
}

/** For a job: locks the bulk send, and answers whether it still is as the job read it. */
export async function lockIfUnchanged(tx: Tx, { id, status, version }: BulkSend): Promise<boolean> {
  const found = await tx
    .selectFrom('bulkSends')
    .select('id')
    .where((row) => row.and({ id, status, version }))
    .forNoKeyUpdate()
    .execute();
  return found.length > 0;
}
