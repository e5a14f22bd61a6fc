import { createHash } from 'node:crypto';
import { embedSignature, type PreparedSignature } from '../../../pdf/index.js';
import {
  buildCms,
  type Certificate,
  type CertificateSummary,
  describeIdentity,
  signatureSpace,
  signDigest,
} from '../../../pki/index.js';
import type { StoredCertificate } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { fetchTimestamp } from './ask-authority.js';
import type { Patience } from './patience.js';
import type { GatheredData } from './validation-data.js';
import type { OpenCertificate } from './workspace-certificate.js';

export interface FinishedPdf {
  bytes: Uint8Array;
  level: 'B-B' | 'B-T' | 'B-LT' | 'B-LTA';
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

export function plainSigner({ stored, identity, policy }: SigningCertificate): PdfSigner {
  return {
    certificate: describeIdentity(identity),
    selfIssued: stored.source === 'self_issued',
    timestampAuthority: null,
    space: signatureSpace(identity, false),
    sign: async (prepared) => embedSignature(prepared, buildCms(await signDigest(identity, prepared.digest, policy))),
    finish: async (bytes) => ({ bytes, level: 'B-B' }),
  };
}

interface Stamping {
  url: string;
  patience: Patience;
  /** Without it, signatures stop at B-T. */
  gathered: GatheredData | undefined;
}

export function stampingSigner(context: Context, certificate: OpenCertificate, stamping: Stamping): PdfSigner {
  const { url, patience, gathered } = stamping;
  // One time-stamp URL may sign with different certificates from one call to the next.
  const stampingChains = new Map<string | undefined, Certificate[]>();

  async function sign(prepared: PreparedSignature): Promise<Uint8Array> {
    const parts = await signDigest(certificate.identity, prepared.digest, certificate.policy);
    const timestamp = await fetchTimestamp(context, url, createHash('sha256').update(parts.value).digest());
    stampingChains.set(timestamp.chain[0]?.x509.fingerprint256, timestamp.chain);
    return embedSignature(prepared, buildCms(parts, timestamp.token));
  }

  async function finish(bytes: Uint8Array): Promise<FinishedPdf> {
    let reached: FinishedPdf = { bytes, level: 'B-T' };
    if (!gathered) return reached;
    try {
      for (const chain of stampingChains.values()) await gathered.add(chain);
      const file = await context.pdf.run('addValidationData', async () => ({ file: bytes, data: gathered.all }));
      reached = { bytes: file, level: 'B-LT' };
      const prepared = await context.pdf.run('prepareDocumentTimestamp', async () => ({ file }));
      const { token } = await fetchTimestamp(context, url, prepared.digest);
      return { bytes: embedSignature(prepared, token), level: 'B-LTA' };
    } catch (error) {
      await patience.waitOrGiveUp(error);
      return reached;
    }
  }

  const space = signatureSpace(certificate.identity, true);
  return { ...plainSigner(certificate), timestampAuthority: new URL(url).host, space, sign, finish };
}
