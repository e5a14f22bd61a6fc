import { after, DAY, HOUR } from '../../../domain/time.js';
import type { StoredCertificate, Tx } from '../../../platform/database/index.js';
import type { JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { clearNotice, raiseNotice } from '../../workspaces/index.js';

const FIRST_WARNING_DAYS = 30;
const WARNING_DAYS = [0, 7, FIRST_WARNING_DAYS];

export async function clearCertificateNotices(tx: Tx, { workspaceId, id }: StoredCertificate): Promise<void> {
  for (const kind of ['certificate_expiring', 'certificate_expired', 'certificate_revoked'] as const) {
    await clearNotice(tx, { workspaceId, kind, subjectId: id });
  }
}

/** Raises each expiry notice only once, so that a dismissed one does not come back before the next is due. */
export async function warnOfExpiry({ db, clock }: Context, certificate: StoredCertificate): Promise<void> {
  const { id, workspaceId, name, notAfter, warnedDays } = certificate;
  const now = clock.now();
  const days = WARNING_DAYS.find((ahead) => notAfter <= after(now, ahead * DAY));
  if (days === undefined || (warnedDays !== null && warnedDays <= days)) return;
  await db.transact(async (tx) => {
    const marked = await tx
      .updateTable('certificates')
      .set({ warnedDays: days })
      .where('id', '=', id)
      .where((row) => row.or([row('warnedDays', 'is', null), row('warnedDays', '>', days)]))
      .returning('id')
      .executeTakeFirst();
    if (!marked) return;
    await clearCertificateNotices(tx, certificate);
    const kind = days === 0 ? 'certificate_expired' : 'certificate_expiring';
    const details = { name, expires_at: notAfter.toISOString(), days };
    await raiseNotice(tx, { workspaceId, kind, subjectId: id, details }, now);
  });
}

export async function setAsideAsRevoked(context: Context, certificate: StoredCertificate, at: Date): Promise<void> {
  const { id, workspaceId, name } = certificate;
  await context.db.transact(async (tx) => {
    const marked = await tx
      .updateTable('certificates')
      .set({ revokedAt: at })
      .where('id', '=', id)
      .where('revokedAt', 'is', null)
      .returning('id')
      .executeTakeFirst();
    if (!marked) return;
    await clearCertificateNotices(tx, certificate);
    const details = { name, revoked_at: at.toISOString() };
    await raiseNotice(tx, { workspaceId, kind: 'certificate_revoked', subjectId: id, details }, context.clock.now());
  });
}

export function certificateExpiryJob(context: Context): JobKind {
  return {
    kind: 'certificate_expiry',
    slots: 1,
    everyMs: HOUR,
    async run(): Promise<undefined> {
      const expiring = await context.db.query
        .selectFrom('certificates')
        .selectAll()
        .where('source', '=', 'uploaded')
        .where('revokedAt', 'is', null)
        .where('notAfter', '<=', after(context.clock.now(), FIRST_WARNING_DAYS * DAY))
        .execute();
      for (const certificate of expiring) await warnOfExpiry(context, certificate);
    },
  };
}
