import { pdfFieldName } from '../../domain/qualified.js';
import { type Handwriting, handOver, type SheetInput, type SignatureDetails } from '../../pdf/index.js';
import { sha256Hex } from '../../platform/secrets.js';
import type { FinishedPdf, PdfSigner } from '../certificates/index.js';
import type { Context } from '../context.js';
import { readSignedFile } from '../envelopes/index.js';
import { evidenceOf } from './evidence.js';
import type { Evidence, EvidenceSigner } from './evidence-schema.js';
import { handwritingsOf, marksOf } from './marks.js';
import { pageLineOf } from './page-line.js';
import type { Records } from './records.js';
import { composeSheet } from './sheet/compose-sheet.js';
import { type Voice, voiceOf } from './sheet/voice.js';

export interface CertifiedFiles {
  certified: FinishedPdf;
  sheet: FinishedPdf;
}

/** No database and no settings: what is certified comes from the records alone. */
export type Tools = Pick<Context, 'pdf' | 'storage' | 'clock'>;

interface Work {
  tools: Tools;
  signer: PdfSigner;
  sealed: Records['sealed'];
  evidence: Evidence;
  voice: Voice;
  input: SheetInput;
  signature(reason: string): SignatureDetails;
}

/** Makes and signs both files, and stores nothing. */
export async function makeCertified(tools: Tools, records: Records, signer: PdfSigner): Promise<CertifiedFiles> {
  const { letterhead, sealed, seal } = records;
  const evidence = evidenceOf(records);
  const voice = voiceOf(letterhead.locale, letterhead.timezone);
  const signature = (reason: string): SignatureDetails => ({
    space: signer.space,
    time: tools.clock.now(),
    name: letterhead.company,
    reason,
  });
  const input = {
    sheet: composeSheet(evidence, { locale: letterhead.locale, publicUrl: letterhead.publicUrl, signer }),
    handwritings: await handwritingsOf(records),
    evidence: Buffer.from(`${JSON.stringify(evidence, null, 2)}\n`),
    signature: signature(voice.words.reasons.certified(evidence.envelope.verification_code)),
  };
  const work = { tools, signer, sealed, evidence, voice, input, signature };
  const appending = seal.qualified ? signBlankFields : signMarkByMark;
  const { certified, sheet } = await (seal.mode === 'append_only'
    ? appending(work, records)
    : signWhole(work, records));
  return { certified: await signer.finish(certified), sheet: await signer.finish(sheet) };
}

type Signed = Record<keyof CertifiedFiles, Uint8Array>;

async function signWhole(work: Work, { seal, letterhead }: Records): Promise<Signed> {
  const { tools, signer, sealed, evidence, voice, input } = work;
  const prepared = await tools.pdf.run('prepareCertified', async () => ({
    ...input,
    sealed: handOver(await tools.storage.read(sealed)),
    sealedSha256: sealed.sha256,
    marks: marksOf(evidence, voice).map(({ mark }) => mark),
    pageLine: seal.pageStamp ? pageLineOf(evidence, letterhead.locale, letterhead.publicUrl) : undefined,
  }));
  const [certified, sheet] = await Promise.all([signer.sign(prepared.certified), signer.sign(prepared.sheet)]);
  return { certified, sheet };
}

/** Validators take anything but a new signature as tampering with the signatures that the file came with. */
async function signMarkByMark(work: Work): Promise<Signed> {
  const { tools, signer, sealed, evidence, input, signature } = work;
  const marks = marksOf(evidence, work.voice);
  let certified: Uint8Array | undefined;
  for (const [index, { signer: person, mark }] of marks.entries()) {
    const isLast = index === marks.length - 1;
    const reason = isLast ? lastReason(work) : markReason(work, person);
    const prepared = await tools.pdf.run('prepareVisibleSignature', async () => ({
      file: certified ?? (await tools.storage.read(sealed)),
      fileSha256: certified ? undefined : sealed.sha256,
      mark,
      handwritings: onlyThoseOf(person.id, input.handwritings),
      signature: signature(reason),
    }));
    certified = await signer.sign(prepared);
  }
  if (!certified) throw new Error('A file that was already signed has no signature field to fill.');
  return { certified, sheet: await signer.sign(await tools.pdf.run('prepareSheet', async () => input)) };
}

/** After the signers' own signatures: the other marks, each in the field made for it, and then the closing signature. */
async function signBlankFields(work: Work, { envelope, qualifiedSignatures }: Records): Promise<Signed> {
  const { tools, signer, sealed, evidence, input, signature } = work;
  const signed = new Set(qualifiedSignatures.map(({ fieldName }) => fieldName));
  const marks = marksOf(evidence, work.voice).map(({ id, signer: person, mark }) => ({
    fieldName: pdfFieldName({ id }),
    mark,
    handwritings: onlyThoseOf(person.id, input.handwritings),
    reason: markReason(work, person),
  }));
  const closing = { fieldName: pdfFieldName(envelope), mark: null, handwritings: {}, reason: lastReason(work) };
  let certified: Uint8Array = await readSignedFile(tools.storage, [sealed, ...qualifiedSignatures]);
  for (const { reason, ...field } of [...marks.filter(({ fieldName }) => !signed.has(fieldName)), closing]) {
    const file = handOver(certified);
    certified = await signer.sign(
      await tools.pdf.run('prepareFieldSignature', async () => ({ ...field, file, signature: signature(reason) })),
    );
  }
  return { certified, sheet: await signer.sign(await tools.pdf.run('prepareSheet', async () => input)) };
}

function markReason({ voice }: Work, person: EvidenceSigner): string {
  return voice.words.reasons.mark(person.name, voice.time(person.signed_at ?? ''));
}

function lastReason({ voice, evidence, input }: Work): string {
  const names = evidence.signers.map(({ name }) => name).join(', ');
  return voice.words.reasons.last(names, evidence.envelope.verification_code, sha256Hex(input.evidence));
}

function onlyThoseOf(signerId: string, handwritings: Record<string, Handwriting>): Record<string, Handwriting> {
  return Object.fromEntries(Object.entries(handwritings).filter(([key]) => key.endsWith(signerId)));
}
