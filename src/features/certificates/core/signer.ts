import { createHash } from 'node:crypto';
import type { PadesLevel } from '../../../domain/envelopes/events.js';
import { embedSignature, type PreparedSignature } from '../../../pdf/index.js';
import { buildCms, type CertificateSummary, describeIdentity, signatureSpace, signDigest } from '../../../pki/index.js';
import type { StoredCertificate } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { extendFile, type Means } from './long-term.js';
import type { Patience } from './patience.js';
import type { OpenCertificate } from './workspace-certificate.js';

export interface FinishedPdf {
  bytes: Uint8Array;
  level: PadesLevel;
  /** An authority was given up on, so the file may rise once that is back. */
  mayRise: boolean;
}

export interface PdfSigner {
  certificate: CertificateSummary;
  selfIssued: boolean;
  /** The host that stamps the time, or null when the time is the company's own. */
  timestampAuthority: string | null;
  /** Bytes to reserve for each signature. */
  space: number;
  sign(prepared: PreparedSignature): Promise<Uint8Array>;
  /** Called after a file's last signature. Adds what long-term validation needs, where that is within reach. */
  finish(bytes: Uint8Array): Promise<FinishedPdf>;
}

type SigningCertificate = Omit<OpenCertificate, 'stored'> & { stored: Pick<StoredCertificate, 'source'> };

/** It uses no network. */
export function plainSigner({ stored, identity, policy }: SigningCertificate): PdfSigner {
  return {
    certificate: describeIdentity(identity),
    selfIssued: stored.source === 'self_issued',
    timestampAuthority: null,
    space: signatureSpace(identity, false),
    sign: async (prepared) => embedSignature(prepared, buildCms(await signDigest(identity, prepared.digest, policy))),
    finish: async (bytes) => ({ bytes, level: 'B-B', mayRise: false }),
  };
}

export function onlineSigner(
  context: Context,
  certificate: OpenCertificate,
  means: Means,
  patience: Patience,
): PdfSigner {
  const { identity, policy } = certificate;
  const { authority } = means;

  async function finish(file: Uint8Array): Promise<FinishedPdf> {
    const { bytes, level, failure } = await extendFile(context, file, means);
    if (failure) await patience.waitOrGiveUp(failure);
    return { bytes, level, mayRise: patience.hasGivenUp };
  }

  const unstamped = { ...plainSigner(certificate), finish };
  if (!authority) return unstamped;
  return {
    ...unstamped,
    timestampAuthority: authority.host,
    space: signatureSpace(identity, true),
    async sign(prepared) {
      const parts = await signDigest(identity, prepared.digest, policy);
      const digest = createHash('sha256').update(parts.value).digest();
      return embedSignature(prepared, buildCms(parts, await authority.stamp(digest, { underPolicy: !!policy })));
    },
  };
}
