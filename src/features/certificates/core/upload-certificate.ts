import type { Caller } from '../../../domain/access/caller.js';
import { Refusal, type RefusalCode } from '../../../domain/errors.js';
import { checkVersion } from '../../../domain/versions.js';
import {
  type CertificateFault,
  type CertificateSummary,
  describeIdentity,
  identityOf,
  openIdentity,
  type SigningIdentity,
} from '../../../pki/index.js';
import type { StoredCertificate, Tx } from '../../../platform/database/index.js';
import { retryParked } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { lockWorkspace, recordAudit } from '../../workspaces/index.js';
import { clearCertificateNotices, warnOfExpiry } from './expiry.js';
import { assertNotKnownRevoked, checkRevocationSoon, rememberIfRevoked } from './revocation-check.js';
import { completeChain } from './validation-data.js';
import { rowFor } from './workspace-certificate.js';

export const MAX_CERTIFICATE_BYTES = 256 * 1024;

export interface CertificateUpload {
  workspaceId: string;
  bytes: Uint8Array;
  password: string;
  /** The workspace's version as the member last saw it. The certificate counts as one of its settings. */
  version?: number;
}

const REFUSALS: Record<CertificateFault, RefusalCode> = {
  unreadable: 'certificate_unreadable',
  wrong_password: 'certificate_wrong_password',
  no_key: 'certificate_no_key',
  key_mismatch: 'certificate_key_mismatch',
  expired: 'certificate_expired',
  not_yet_valid: 'certificate_cannot_sign',
  cannot_sign: 'certificate_cannot_sign',
};

async function openUpload(context: Context, { bytes, password }: CertificateUpload): Promise<SigningIdentity> {
  if (bytes.length > MAX_CERTIFICATE_BYTES) {
    const message = `A certificate file has at most ${MAX_CERTIFICATE_BYTES / 1024} kB.`;
    throw new Refusal('file_too_large', message, { param: 'file' });
  }
  const result = await context.pdf.run('openPkcs12', async () => ({ bytes, password, now: context.clock.now() }));
  if ('fault' in result) {
    const param = result.fault === 'wrong_password' ? 'password' : 'file';
    throw new Refusal(REFUSALS[result.fault], result.message, { param });
  }
  // Many files hold the holder's certificate alone. It signs without its issuers, but fewer viewers can then trust it.
  const { key, chain } = openIdentity(result.identity);
  return identityOf(key, await completeChain(context, chain).catch(() => chain));
}

async function deleteUploaded(
  context: Context,
  tx: Tx,
  workspaceId: string,
  seen?: number,
): Promise<StoredCertificate | undefined> {
  const workspace = await lockWorkspace(tx, workspaceId);
  checkVersion(workspace, seen ?? workspace.version);
  await tx
    .updateTable('workspaces')
    .set({ version: workspace.version + 1 })
    .where('id', '=', workspaceId)
    .execute();
  const deleted = await tx
    .deleteFrom('certificates')
    .where((row) => row.and({ workspaceId, source: 'uploaded' }))
    .returningAll()
    .executeTakeFirst();
  if (!deleted) return undefined;
  await clearCertificateNotices(tx, deleted);
  await rememberIfRevoked(context, tx, deleted);
  return deleted;
}

/** Tries an A1 certificate and makes it the workspace's. Neither the file nor its password is kept. */
export async function uploadCertificate(
  context: Context,
  caller: Caller,
  upload: CertificateUpload,
): Promise<CertificateSummary> {
  const { workspaceId } = upload;
  const identity = await openUpload(context, upload);
  const summary = describeIdentity(identity);
  const { subject: name, issuer, serialNumber, notAfter } = summary;
  const row = rowFor(context, { workspaceId, source: 'uploaded', name }, identity);
  await context.db.transact(async (tx) => {
    await deleteUploaded(context, tx, workspaceId, upload.version);
    await assertNotKnownRevoked(tx, workspaceId, summary.sha256);
    await tx.insertInto('certificates').values(row).execute();
    const details = { name, issuer, serial_number: serialNumber, expires_at: notAfter };
    const act = { workspaceId, action: 'certificate.uploaded', subjectId: row.id, details } as const;
    await recordAudit(tx, caller, act, row.createdAt);
    await retryParked(tx, ['certification'], row.createdAt);
    await checkRevocationSoon(tx, row.createdAt);
  });
  await warnOfExpiry(context, row);
  return summary;
}

/** Erases the uploaded key. The workspace goes back to the installation's own authority. */
export async function removeCertificate(
  context: Context,
  caller: Caller,
  workspaceId: string,
  version?: number,
): Promise<void> {
  await context.db.transact(async (tx) => {
    const removed = await deleteUploaded(context, tx, workspaceId, version);
    if (!removed) throw new Refusal('not_found', 'The workspace has no uploaded certificate.');
    const { id: subjectId, name } = removed;
    const act = { workspaceId, action: 'certificate.removed', subjectId, details: { name } } as const;
    await recordAudit(tx, caller, act, context.clock.now());
  });
}
