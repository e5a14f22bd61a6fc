import { after, HOUR, MINUTE, SECOND } from '../../../domain/time.js';
import type { ChannelAccount, Tx } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import { enqueue, type JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { type DeliveryReport, type Report, readReport, reportOnTrial } from '../channels/index.js';
import { jobFor } from './lanes.js';
import { noticeRecovery } from './message-notices.js';
import { canRepeat } from './send-text.js';
import { settleFailure } from './settle-message.js';

const MATCH_REPORT = 'match_report';
const UNMATCHED_FOR = HOUR;

type Reporter = Pick<ChannelAccount, 'id' | 'workspaceId' | 'channel'>;

/** A provider takes a message first and finds out later what became of it. A repeat does no harm. */
export async function recordReport(context: Context, report: Report): Promise<void> {
  const { account, reports } = await readReport(context, report);
  for (const { providerId, failure } of reports) {
    await context.db.transact(async (tx) => {
      if ((await applyReport(context, tx, account, { providerId, failure })) || !failure) return;
      // A report can overtake the reply that names the message, and Twilio would not send it again.
      const [id, createdAt] = [newId(), context.clock.now()];
      await tx
        .insertInto('earlyReports')
        .values({ id, accountId: account.id, providerId, ...failure, createdAt })
        .execute();
      await enqueue(tx, [{ kind: MATCH_REPORT, subjectId: id, runAt: after(createdAt, SECOND) }]);
    });
  }
}

/** Looks again for the message of an early report. After an hour it is taken for another system's, from the same number. */
export function earlyReportJob(context: Context): JobKind {
  return {
    kind: MATCH_REPORT,
    slots: 1,
    run: ({ subjectId, tries }) =>
      context.db.transact(async (tx) => {
        const early = await tx
          .selectFrom('earlyReports')
          .innerJoin('channelAccounts', 'channelAccounts.id', 'earlyReports.accountId')
          .select(['channelAccounts.id', 'workspaceId', 'channel', 'providerId', 'fault', 'reply', 'createdAt'])
          .where('earlyReports.id', '=', subjectId)
          .executeTakeFirst();
        if (!early) return undefined;
        const { providerId, fault, reply, createdAt, ...account } = early;
        const now = context.clock.now();
        const matched = await applyReport(context, tx, account, { providerId, failure: { fault, reply } });
        if (!matched && now < after(createdAt, UNMATCHED_FOR))
          return after(now, Math.min(2 ** tries * SECOND, 10 * MINUTE));
        await tx.deleteFrom('earlyReports').where('id', '=', subjectId).execute();
        return undefined;
      }),
  };
}

/** False if we know of no such message. */
async function applyReport(context: Context, tx: Tx, account: Reporter, report: DeliveryReport): Promise<boolean> {
  const { providerId, failure } = report;
  const message = await tx
    .selectFrom('messages')
    .selectAll()
    .where((row) => row.and({ workspaceId: account.workspaceId, channel: account.channel, providerId }))
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!message) return reportOnTrial(tx, account.id, report);
  if (message.status !== 'sent') return true;
  const changes = failure ? ({ status: 'queued', finishedAt: null } as const) : { encryptedSecret: null };
  await tx.updateTable('messages').set(changes).where('id', '=', message.id).execute();
  if (!failure) {
    if (message.failures > 0) await noticeRecovery(tx, message);
    return true;
  }
  const fault = failure.fault === 'passing' && !canRepeat(message) ? 'account' : failure.fault;
  const again = await settleFailure(context, tx, message, { ...failure, fault });
  if (again) await enqueue(tx, [jobFor(message, again)]);
  return true;
}
