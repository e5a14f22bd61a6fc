import { Refusal } from '../../../domain/errors.js';
import { after, DAY, HOUR } from '../../../domain/time.js';
import { type Certificate, chainOf, describeIdentity, openIdentity, type SigningIdentity } from '../../../pki/index.js';
import type { StoredCertificate, Tx } from '../../../platform/database/index.js';
import { enqueue, type JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { readTrustStore } from '../trust/index.js';
import { AuthorityFailure } from './ask-authority.js';
import { setAsideAsRevoked } from './expiry.js';
import { askStatus, completeChain, publishesStatus } from './validation-data.js';

const KIND = 'certificate_revocation';
const RETRY_MS = HOUR;
/** Short of a day by one turn of the job, so that no more than a day goes by. */
const CONFIRMED_FOR_MS = DAY - RETRY_MS;

const identityIn = ({ secrets }: Context, stored: StoredCertificate): SigningIdentity =>
  JSON.parse(secrets.decrypt(stored.encryptedIdentity));

export const checkRevocationSoon = (tx: Tx, now: Date): Promise<void> =>
  enqueue(tx, [{ kind: KIND, subjectId: '', runAt: now }]);

/** For a certificate whose row is deleted. */
export async function rememberIfRevoked(context: Context, tx: Tx, stored: StoredCertificate): Promise<void> {
  const { workspaceId, revokedAt } = stored;
  if (!revokedAt) return;
  const { sha256 } = describeIdentity(identityIn(context, stored));
  await tx.insertInto('revokedCertificates').values({ workspaceId, sha256, revokedAt }).execute();
}

/** Uploading a revoked certificate again must not put it back to work until its authority next answers. */
export async function assertNotKnownRevoked(tx: Tx, workspaceId: string, sha256: string): Promise<void> {
  const known = await tx
    .selectFrom('revokedCertificates')
    .select('revokedAt')
    .where((row) => row.and({ workspaceId, sha256 }))
    .executeTakeFirst();
  if (!known) return;
  const message = `This certificate was revoked on ${known.revokedAt.toISOString().slice(0, 10)}. Upload another.`;
  throw new Refusal('certificate_revoked', message, { param: 'file' });
}

/** An answer is checked with the issuer's key, and the uploaded file may have come without its issuers. */
async function longestChain(context: Context, stored: StoredCertificate): Promise<Certificate[]> {
  const { certificate, chain } = openIdentity(identityIn(context, stored));
  const { roots, intermediates } = await readTrustStore(context);
  const known = chainOf(certificate, [...chain, ...roots, ...intermediates]);
  return completeChain(context, known).catch(() => known);
}

/** Each link is asked on its own, so that one silent authority does not hide what another says. */
async function check(context: Context, stored: StoredCertificate): Promise<void> {
  const chain = await longestChain(context, stored);
  const causes: string[] = [];
  for (const [place, certificate] of chain.entries()) {
    if (certificate.isRoot || !publishesStatus(certificate)) continue;
    try {
      const issuer = chain[place + 1];
      if (!issuer) throw new AuthorityFailure(`The issuer of ${certificate.name} is not known`);
      const { revokedAt } = await askStatus(context, certificate, issuer);
      if (revokedAt) return await setAsideAsRevoked(context, stored, revokedAt);
      if (place === 0) await mark(context, stored, 'confirmedAt');
    } catch (error) {
      if (!(error instanceof AuthorityFailure)) throw error;
      causes.push(error.message);
    }
  }
  // No warning: for an installation without a network, this is how it always goes.
  if (causes.length > 0) context.log.debug({ certificate: stored.id, causes }, 'Revocation could not be checked');
}

async function mark({ db, clock }: Context, { id }: StoredCertificate, what: 'askedAt' | 'confirmedAt'): Promise<void> {
  await db.query.updateTable('certificates').set(what, clock.now()).where('id', '=', id).execute();
}

async function nextDue({ db, clock }: Context): Promise<StoredCertificate | undefined> {
  const now = clock.now();
  // A time in the future means that the clock has been put back since.
  const isStale = (time: Date | null, life: number): boolean => !time || time > now || after(time, life) <= now;
  const rows = await db.query
    .selectFrom('certificates')
    .selectAll()
    .where('source', '=', 'uploaded')
    .where('revokedAt', 'is', null)
    .where('notAfter', '>', now)
    .orderBy('createdAt', 'desc')
    .execute();
  return rows.find((row) => isStale(row.askedAt, RETRY_MS) && isStale(row.confirmedAt, CONFIRMED_FOR_MS));
}

/** One certificate a run, so that a process that is stopping does not wait for every workspace's authorities. */
export function revocationCheckJob(context: Context): JobKind {
  return {
    kind: KIND,
    slots: 1,
    everyMs: RETRY_MS,
    async run(): Promise<Date | undefined> {
      const stored = await nextDue(context);
      if (!stored) return undefined;
      await mark(context, stored, 'askedAt');
      await check(context, stored).catch((err: unknown) =>
        context.log.error({ err, certificate: stored.id }, 'A check for revocation failed'),
      );
      return context.clock.now();
    },
  };
}
