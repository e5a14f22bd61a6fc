import { openIdentity } from '../../../pki/index.js';
import type { Context } from '../../context.js';
import { setAsideAsRevoked } from './expiry.js';
import type { Means } from './long-term.js';
import { Patience } from './patience.js';
import { onlineSigner, type PdfSigner, plainSigner } from './signer.js';
import { TimestampAuthority } from './timestamp-authority.js';
import { CertificateRevoked, GatheredData, hasRevocationData } from './validation-data.js';
import { type Company, certificateNamed, type OpenCertificate, signsUnderPolicy } from './workspace-certificate.js';

interface Subject {
  workspace: Company;
  envelopeId: string;
  /** Signers' own certificates are proven in the file, so the company's must be too, with or without time stamps. */
  provesCertificates?: boolean;
}

interface CheckedCertificate extends Pick<Means, 'gathered'> {
  certificate: OpenCertificate;
}

/** This comes before signing: a revoked certificate must not sign, and validators refuse data newer than the stamp. */
async function checkCertificate(context: Context, workspace: Company, patience: Patience): Promise<CheckedCertificate> {
  const certificate = await certificateNamed(context, workspace);
  const { chain } = openIdentity(certificate.identity);
  const gathered = new GatheredData(context);
  try {
    await gathered.add(chain);
    return { certificate, gathered };
  } catch (error) {
    if (error instanceof CertificateRevoked) {
      await setAsideAsRevoked(context, certificate.stored, error.revokedAt);
      return checkCertificate(context, workspace, patience);
    }
    await patience.waitOrGiveUp(error);
    return { certificate, gathered: null };
  }
}

async function meansFor(context: Context, checked: CheckedCertificate, patience: Patience): Promise<Means> {
  const { certificate, gathered } = checked;
  const authority = TimestampAuthority.of(context);
  const giveUp = (error: unknown): Promise<false> => patience.waitOrGiveUp(error).then(() => false);
  if (!authority || !(await authority.suits({ underPolicy: !!certificate.policy }).catch(giveUp))) {
    return { authority: null, gathered };
  }
  // Its own revocation data must be older than its stamps too. What fails here is asked for again after signing.
  if (gathered?.all.some(hasRevocationData)) {
    await authority
      .sample()
      .then(({ chain }) => gathered.add(chain))
      .catch(giveUp);
  }
  return { authority, gathered };
}

/**
 * Runs `work` with the workspace's signer. `work` must store nothing, because it may run twice: if we give up on the
 * time-stamp authority, it runs again with a signer that has none, so that the sheet never claims a time stamp that it
 * lacks. While an authority is still worth waiting for, this throws an `Outage`.
 */
export async function withPdfSigner<Result>(
  context: Context,
  { workspace, envelopeId, provesCertificates }: Subject,
  work: (signer: PdfSigner) => Promise<Result>,
): Promise<Result> {
  if (!context.settings.tsaUrl && !provesCertificates)
    return work(plainSigner(await certificateNamed(context, workspace)));
  const patience = new Patience(context, workspace.id, envelopeId);
  const checked = await checkCertificate(context, workspace, patience);
  const means = await meansFor(context, checked, patience);
  const result = await work(onlineSigner(context, checked.certificate, means, patience)).catch(
    async (error: unknown) => {
      await patience.waitOrGiveUp(error);
      return work(onlineSigner(context, checked.certificate, { ...means, authority: null }, patience));
    },
  );
  await patience.settle();
  return result;
}

/** False when the workspace signs under ICP-Brasil's policy and the authority is known to be of another kind. */
export async function takesTimestamps(context: Context, workspaceId: string): Promise<boolean> {
  const underPolicy = await signsUnderPolicy(context, workspaceId);
  const suits = TimestampAuthority.of(context)?.suits({ underPolicy });
  return (await suits?.catch(() => true)) ?? false;
}
