import { Refusal, type RefusalCode } from '../../../domain/errors.js';
import { workFor } from '../../../platform/admission/index.js';
import type { BulkSend, Tx } from '../../../platform/database/index.js';
import { enqueue, type JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { lockIfUnchanged, updateBulkSend } from './change-bulk-send.js';
import { checkRows } from './check-rows.js';
import { compareRows } from './compare-rows.js';
import { beginRun } from './run.js';
import { sendRows } from './send-rows.js';

const KIND = 'bulk_send';

export function queueBulkSend(tx: Tx, subjectId: string, runAt: Date): Promise<void> {
  return enqueue(tx, [{ kind: KIND, subjectId, runAt }]);
}

/** Checks or sends, as the status says. With one slot, it never takes more than one of the PDF threads. */
export function bulkSendJob(context: Context): JobKind {
  return {
    kind: KIND,
    slots: 1,
    async run({ subjectId }) {
      const bulk = await findUnderWay(context, subjectId);
      if (!bulk) return undefined;
      workFor(bulk.workspaceId);
      try {
        const step = bulk.status === 'checking' ? checkRows : bulk.rowsCompared ? sendRows : compareRows;
        const hasMore = await step(await beginRun(context, bulk));
        return hasMore ? context.clock.now() : undefined;
      } catch (error) {
        if (!(error instanceof Refusal) || error.code === 'unavailable') throw error;
        await halt(context, bulk, error.code);
        return undefined;
      }
    },
    async onParked({ subjectId }) {
      const bulk = await findUnderWay(context, subjectId);
      if (bulk) await halt(context, bulk, 'internal_error');
    },
  };
}

function findUnderWay({ db }: Context, id: string): Promise<BulkSend | undefined> {
  return db.query
    .selectFrom('bulkSends')
    .selectAll()
    .where('id', '=', id)
    .where('status', 'in', ['checking', 'sending'])
    .executeTakeFirst();
}

function halt({ db, clock }: Context, bulk: BulkSend, stopReason: RefusalCode): Promise<void> {
  return db.transact(async (tx) => {
    const status = bulk.status === 'checking' ? 'draft' : 'stopped';
    if (await lockIfUnchanged(tx, bulk)) await updateBulkSend(tx, bulk.id, { status, stopReason }, clock.now());
  });
}
