import type { Details, Queries } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';

export type NoticeKind =
  | 'webhook_turned_off'
  | 'mail_failing'
  | 'channel_failing'
  | 'messages_refused'
  | 'certification_failed'
  | 'job_crashing'
  | 'file_damaged'
  | 'certificate_expiring'
  | 'certificate_expired'
  | 'certificate_revoked'
  | 'backup_overdue'
  | 'timestamp_unavailable';

interface NoticeKey {
  workspaceId: string;
  kind: NoticeKind;
  /** What it is about: an endpoint, an envelope, a certificate. */
  subjectId: string;
}

export interface NewNotice extends NoticeKey {
  /** Set when deleting that envelope should take the notice with it. */
  envelopeId?: string;
  /** Facts for the console to put into words. */
  details: Details;
}

/** Shows administrators one notice for each kind and subject. Raising it again brings back one that was dismissed. */
export async function raiseNotice(queries: Queries, notice: NewNotice, now: Date): Promise<void> {
  const shown = { details: notice.details, createdAt: now, dismissedAt: null };
  await queries
    .insertInto('notices')
    .values({ id: newId(), ...notice, ...shown })
    .onConflict((conflict) => conflict.columns(['workspaceId', 'kind', 'subjectId']).doUpdateSet(shown))
    .execute();
}

export async function clearNotice(queries: Queries, { workspaceId, kind, subjectId }: NoticeKey): Promise<void> {
  await queries
    .deleteFrom('notices')
    .where((row) => row.and({ workspaceId, kind, subjectId }))
    .execute();
}
