import type { SelectQueryBuilder } from 'kysely';
import type { MemberCaller } from '../../../domain/access/caller.js';
import type { Permission } from '../../../domain/access/permissions.js';
import { Refusal } from '../../../domain/errors.js';
import { type Notice, type Paged, type Queries, readPage, type Tables } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import { enqueue } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { recordAudit } from '../audit/index.js';
import { retryCrashedJobs } from './crashed-jobs.js';
import type { NoticeKind } from './notices.js';

const SETTINGS = { see: 'manage_settings', act: 'manage_settings' } as const;

const AUDIENCE: Record<NoticeKind, { see: Permission; act: Permission }> = {
  webhook_turned_off: { see: 'view_integrations', act: 'manage_integrations' },
  mail_failing: SETTINGS,
  channel_failing: SETTINGS,
  messages_refused: SETTINGS,
  certification_failed: SETTINGS,
  job_crashing: SETTINGS,
  file_damaged: SETTINGS,
  certificate_expiring: SETTINGS,
  certificate_expired: SETTINGS,
  certificate_revoked: SETTINGS,
  backup_overdue: SETTINGS,
  timestamp_unavailable: SETTINGS,
};

export interface ShownNotice extends Notice {
  kind: NoticeKind;
  /** For a webhook: what turning it on must carry, and whose it is. */
  webhookVersion: number | null;
  applicationName: string | null;
  keyName: string | null;
}

type Notices = SelectQueryBuilder<Tables, 'notices', ShownNotice>;

/** A webhook whose application was deleted, or whose key was revoked, has been dealt with. */
function selectOpen(queries: Queries, { workspaceId, permissions }: MemberCaller): Notices {
  const kinds = Object.entries(AUDIENCE).flatMap(([kind, { see }]) => (permissions.includes(see) ? kind : []));
  return queries
    .selectFrom('notices')
    .leftJoin('webhooks', 'webhooks.id', 'notices.subjectId')
    .leftJoin('applications', 'applications.id', 'webhooks.ownerId')
    .leftJoin('apiKeys', 'apiKeys.id', 'webhooks.ownerId')
    .selectAll('notices')
    .select(['webhooks.version as webhookVersion', 'applications.name as applicationName', 'apiKeys.name as keyName'])
    .where('notices.workspaceId', '=', workspaceId)
    .where('notices.kind', 'in', ['', ...kinds])
    .where('notices.dismissedAt', 'is', null)
    .where('applications.deletedAt', 'is', null)
    .where('apiKeys.revokedAt', 'is', null) as unknown as Notices;
}

/** Those that concern the member, newest first. */
export function listNotices(queries: Queries, member: MemberCaller, page: number): Promise<Paged<ShownNotice>> {
  return readPage(selectOpen(queries, member).orderBy('notices.createdAt', 'desc').orderBy('notices.id'), page);
}

async function findToActOn(queries: Queries, member: MemberCaller, id: string): Promise<ShownNotice> {
  const notice = await selectOpen(queries, member).where('notices.id', '=', readId(id)).executeTakeFirst();
  if (!notice) throw new Refusal('not_found', 'There is no such notice.');
  const { act } = AUDIENCE[notice.kind];
  if (member.permissions.includes(act)) return notice;
  throw new Refusal('permission_denied', `Only a member with ${act} can do this.`);
}

/** For everyone, until its cause comes up again. */
export function dismissNotice({ db, clock }: Context, member: MemberCaller, noticeId: string): Promise<void> {
  return db.transact(async (tx) => {
    const { id, workspaceId, kind } = await findToActOn(tx, member, noticeId);
    const now = clock.now();
    await tx.updateTable('notices').set({ dismissedAt: now }).where('id', '=', id).execute();
    await recordAudit(tx, member, { workspaceId, action: 'notice.dismissed', subjectId: id, details: { kind } }, now);
  });
}

/** Starts the notice's job again. A certification may be parked or between tries, and its notice goes when it succeeds. */
export function retryNoticed({ db, clock }: Context, member: MemberCaller, noticeId: string): Promise<void> {
  return db.transact(async (tx) => {
    const { id, workspaceId, kind, subjectId, details: facts } = await findToActOn(tx, member, noticeId);
    const now = clock.now();
    if (kind === 'job_crashing') {
      await retryCrashedJobs(tx, now, { kind: String(facts.job), subjectId: String(facts.subject) });
      return recordAudit(tx, member, { workspaceId, action: 'notice.retried', subjectId: id, details: facts }, now);
    }
    if (kind !== 'certification_failed') throw new Refusal('invalid_state', 'The notice has nothing to try again.');
    const details = await tx
      .selectFrom('envelopes')
      .select('verificationCode as name')
      .where('id', '=', subjectId)
      .executeTakeFirstOrThrow();
    await enqueue(tx, [{ kind: 'certification', subjectId, runAt: now }]);
    await recordAudit(tx, member, { workspaceId, action: 'envelope.certification_retried', subjectId, details }, now);
  });
}
