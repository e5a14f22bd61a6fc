import { randomBytes } from 'node:crypto';
import { DAY } from '../../../domain/time.js';
import { type Certificate, openIdentity } from '../../../pki/index.js';
import type { Context } from '../../context.js';
import { fetchTimestamp } from './ask-authority.js';
import { cacheFor } from './cache.js';
import { setAsideAsRevoked } from './expiry.js';
import { Patience } from './patience.js';
import { type PdfSigner, plainSigner, stampingSigner } from './signer.js';
import { CertificateRevoked, GatheredData, publishesStatus } from './validation-data.js';
import { type Company, certificateNamed, type OpenCertificate } from './workspace-certificate.js';

interface CheckedCertificate {
  certificate: OpenCertificate;
  /** Missing when there is no revocation data to be had. */
  gathered?: GatheredData;
}

const stampingChains = cacheFor<Certificate[]>();

/** A time-stamp authority's certificates come only inside a time stamp, so we ask for one a day just to learn them. */
function stampingChain(context: Context, url: string): Promise<Certificate[]> {
  const today = String(Math.floor(context.clock.now().getTime() / DAY));
  return stampingChains(context, url, today, async () => (await fetchTimestamp(context, url, randomBytes(32))).chain);
}

/** This comes before signing: a revoked certificate must not sign, and validators refuse data newer than the stamp. */
async function checkCertificate(
  context: Context,
  workspace: Company,
  url: string,
  patience: Patience,
): Promise<CheckedCertificate> {
  const certificate = await certificateNamed(context, workspace);
  const { certificate: own, chain } = openIdentity(certificate.identity);
  if (!publishesStatus(own)) return { certificate };
  const gathered = new GatheredData(context);
  try {
    await gathered.add(chain);
    if (!gathered.hasRevocationData) return { certificate };
    await gathered.add(await stampingChain(context, url));
    return { certificate, gathered };
  } catch (error) {
    if (error instanceof CertificateRevoked && chain.some((each) => each.equals(error.certificate))) {
      await setAsideAsRevoked(context, certificate.stored, error.revokedAt);
      return checkCertificate(context, workspace, url, patience);
    }
    await patience.waitOrGiveUp(error);
    return { certificate };
  }
}

/**
 * Runs `work` with the workspace's signer. `work` must store nothing, because it may run twice: if we give up on the
 * time-stamp authority, it runs again with a signer that has none, so that the sheet never claims a time stamp that it
 * lacks. While an authority is still worth waiting for, this throws an `Outage`.
 */
export async function withPdfSigner<Result>(
  context: Context,
  { workspace, envelopeId }: { workspace: Company; envelopeId: string },
  work: (signer: PdfSigner) => Promise<Result>,
): Promise<Result> {
  const url = context.settings.tsaUrl;
  if (!url) return work(plainSigner(await certificateNamed(context, workspace)));
  const patience = new Patience(context, workspace.id, envelopeId);
  const { certificate, gathered } = await checkCertificate(context, workspace, url, patience);
  const result = await work(stampingSigner(context, certificate, { url, patience, gathered })).catch(
    async (error: unknown) => {
      await patience.waitOrGiveUp(error);
      return work(plainSigner(certificate));
    },
  );
  await patience.settle();
  return result;
}
