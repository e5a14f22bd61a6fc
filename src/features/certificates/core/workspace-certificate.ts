import {
  type CertificateSummary,
  describeIdentity,
  issueIdentity,
  type SignaturePolicy,
  type SigningIdentity,
} from '../../../pki/index.js';
import type { StoredCertificate, Workspace } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { findWorkspace } from '../../workspaces/index.js';
import { installationAuthority } from './authority.js';
import { cacheFor } from './cache.js';
import { warnOfExpiry } from './expiry.js';
import { policyFor } from './policy.js';

export type Company = Pick<Workspace, 'id' | 'name'>;

export interface OpenCertificate {
  stored: StoredCertificate;
  identity: SigningIdentity;
  policy?: SignaturePolicy;
}

const identities = cacheFor<SigningIdentity>();
const formerIdentities = cacheFor<SigningIdentity>();
const issuings = cacheFor<void>();

export function rowFor(
  { secrets, clock }: Context,
  holder: Pick<StoredCertificate, 'workspaceId' | 'source' | 'name'>,
  identity: SigningIdentity,
): StoredCertificate {
  return {
    id: newId(),
    ...holder,
    encryptedIdentity: secrets.encrypt(JSON.stringify(identity)),
    notAfter: new Date(describeIdentity(identity).notAfter),
    revokedAt: null,
    askedAt: null,
    confirmedAt: null,
    warnedDays: null,
    createdAt: clock.now(),
  };
}

async function storedCertificates(
  { db }: Context,
  workspaceId: string,
): Promise<Partial<Record<StoredCertificate['source'], StoredCertificate>>> {
  const rows = await db.query.selectFrom('certificates').selectAll().where('workspaceId', '=', workspaceId).execute();
  return Object.fromEntries(rows.map((row) => [row.source, row]));
}

async function open(context: Context, stored: StoredCertificate): Promise<OpenCertificate> {
  const decrypt = async (): Promise<SigningIdentity> => JSON.parse(context.secrets.decrypt(stored.encryptedIdentity));
  const identity = await identities(context, `${stored.workspaceId} ${stored.source}`, stored.id, decrypt);
  return { stored, identity, policy: await policyFor(context, identity) };
}

async function issue(context: Context, { id, name }: Company, outdated: StoredCertificate | undefined): Promise<void> {
  const identity = await issueIdentity(await installationAuthority(context), name, context.clock.now());
  await context.db.transact(async (tx) => {
    if (outdated) await tx.deleteFrom('certificates').where('id', '=', outdated.id).execute();
    await tx
      .insertInto('certificates')
      .values(rowFor(context, { workspaceId: id, source: 'self_issued', name }, identity))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  });
}

/** The uploaded certificate while it is good, and otherwise one from the installation's own authority. */
async function certificateInUse(context: Context, workspace: Company): Promise<OpenCertificate> {
  const now = context.clock.now();
  const { uploaded, self_issued: own } = await storedCertificates(context, workspace.id);
  if (uploaded && !uploaded.revokedAt) {
    if (uploaded.notAfter > now) return open(context, uploaded);
    await warnOfExpiry(context, uploaded);
  }
  if (own?.name === workspace.name && own.notAfter > now) return open(context, own);
  await issuings(context, workspace.id, own?.id ?? '', () => issue(context, workspace, own));
  const issued = (await storedCertificates(context, workspace.id)).self_issued;
  if (!issued) throw new Error("The workspace's certificate was issued but is not stored.");
  return open(context, issued);
}

/**
 * The certificate that signs for the company under this name. After a renaming, a self-issued one keeps the name under
 * which the envelope was sent.
 */
export async function certificateNamed(context: Context, { id, name }: Company): Promise<OpenCertificate> {
  const inUse = await certificateInUse(context, await findWorkspace(context.db.query, id));
  if (inUse.stored.source === 'uploaded' || inUse.stored.name === name) return inUse;
  const identity = await formerIdentities(context, `${id} ${name}`, inUse.stored.id, async () =>
    issueIdentity(await installationAuthority(context), name, context.clock.now()),
  );
  return { ...inUse, identity };
}

export async function signsUnderPolicy(context: Context, workspaceId: string): Promise<boolean> {
  const { uploaded } = await storedCertificates(context, workspaceId);
  if (!uploaded || uploaded.revokedAt || uploaded.notAfter <= context.clock.now()) return false;
  return (await open(context, uploaded)).policy !== undefined;
}

export interface CertificateStatus {
  /** What signs the workspace's documents now. */
  inUse: CertificateSummary;
  selfIssued: boolean;
  uploaded: (CertificateSummary & { state: 'valid' | 'expired' | 'revoked' }) | null;
}

export async function certificateStatus(context: Context, workspace: Company): Promise<CertificateStatus> {
  const { stored, identity } = await certificateInUse(context, workspace);
  const inUse = describeIdentity(identity);
  if (stored.source === 'uploaded') return { inUse, selfIssued: false, uploaded: { ...inUse, state: 'valid' } };
  const { uploaded } = await storedCertificates(context, workspace.id);
  if (!uploaded) return { inUse, selfIssued: true, uploaded: null };
  const setAside = describeIdentity((await open(context, uploaded)).identity);
  return { inUse, selfIssued: true, uploaded: { ...setAside, state: uploaded.revokedAt ? 'revoked' : 'expired' } };
}
