import {
  embedSignature,
  type PdfWorkers,
  type PlacedMark,
  type PreparedSignature,
  type SealMode,
  signaturesOf,
} from '../../src/pdf/index.js';
import { buildCms, createAuthority, issueIdentity, signatureSpace, signDigest } from '../../src/pki/index.js';

export const MARK_BOX = { x: 0.6, y: 0.85, width: 0.3, height: 0.08 };

const handwritings = { ana: { kind: 'typed', text: 'Ana Conceição' } } as const;
const sheet = {
  title: 'Folha de verificação',
  language: 'pt-BR',
  header: '',
  footer: '',
  pageLabel: '{page}/{pages}',
  blocks: [{ kind: 'heading' as const, text: 'Folha de verificação' }],
};

/** Certifies sealed files as the certification job does, with a throwaway authority and no database. */
export async function createCertifier(workers: PdfWorkers) {
  const time = new Date();
  const authority = await createAuthority(time);
  const identity = await issueIdentity(authority, 'Empresa de Teste', time);
  const signature = { space: signatureSpace(identity, false), time, name: 'Empresa de Teste', reason: 'Teste' };
  const sign = async (prepared: PreparedSignature) =>
    Buffer.from(embedSignature(prepared, buildCms(await signDigest(identity, prepared.digest))));

  async function certify(sealed: Uint8Array, mode: SealMode, places: Omit<PlacedMark, 'content'>[]): Promise<Buffer> {
    const marks = places.map((place): PlacedMark => ({ ...place, content: { kind: 'handwriting', key: 'ana' } }));
    if (mode === 'standard') {
      const input = { sealed, marks, sheet, handwritings, signature, evidence: Buffer.from('{}') };
      return sign((await workers.run('prepareCertified', async () => input)).certified);
    }
    const signatures = marks.map((mark) => ({ mark, signature }));
    const series = await workers.run('prepareSignatureSeries', async () => ({
      file: sealed,
      signatures,
      handwritings,
    }));
    for (const prepared of signaturesOf(series)) await sign(prepared);
    return Buffer.from(series.bytes);
  }
  return { authority, certify };
}

export type Certifier = Awaited<ReturnType<typeof createCertifier>>;
