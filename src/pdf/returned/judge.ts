import type { PDF } from '@libpdf/core';
import { hashNamed } from '../../pki/algorithms.js';
import { weaknessOf } from '../../pki/check-cms.js';
import { Revision } from '../document/revision.js';
import { bufferOf } from '../document/values.js';
import { inflationLimit } from '../intake/read/inflation.js';
import { loadPdf } from '../load.js';
import { SecondReader } from '../second-reader/second-reader.js';
import { claimedTime, resolverOf, type SignatureField, signatureFields } from '../signature/find-signatures.js';
import { policyOf } from '../verify/inspect.js';
import { checkIntegrity } from '../verify/integrity.js';
import { barsSignatures } from '../verify/locks.js';
import { isEnforced, storedCertificates } from '../verify/revisions.js';
import { Fault } from './fault.js';
import { assertOnlySigned } from './only-signed.js';
import { assertCoversNothing, assertShowsOnlyStamps, placeOf, stampsOf } from './stamps.js';
import type { ReturnedFileInput, ReturnedSignature, ReturnVerdict } from './types.js';

const SUB_FILTERS = ['adbe.pkcs7.detached', 'ETSI.CAdES.detached', 'PBAD.PAdES'];

/** Whether a file that was signed elsewhere is the one handed out, with one more signature and nothing else. */
export async function judgeReturnedFile(input: ReturnedFileInput): Promise<ReturnVerdict> {
  const before = await Revision.open(input.handedOut);
  try {
    const signature = await inflationLimit()(() => judge(before, bufferOf(input.returned), input.reservedField));
    return { fault: null, signature };
  } catch (error) {
    if (error instanceof Fault) return { fault: error.fault, detail: error.message, page: error.page };
    // Nothing here touches a disk or a network, so the error comes from what was added to the file.
    return { fault: 'altered', detail: `What was added cannot be read: ${(error as Error).message}`, page: null };
  }
}

async function judge(before: Revision, file: Buffer, reservedField: string): Promise<ReturnedSignature> {
  if (!file.subarray(0, before.base.length).equals(before.base)) {
    throw new Fault('other_document', 'It does not start with the file that was handed out.');
  }
  const pdf = await loadPdf(file);
  const signature = onlyNewSignature(before.pdf, pdf);
  const facts = soundSignature(file, pdf, signature, before.base.length);
  if (barsSignatures(pdf, signature) || (isEnforced(pdf) && !isEnforced(before.pdf))) {
    throw new Fault('locked', 'The signature certifies or locks the document against further signatures.');
  }
  const after = Revision.over(pdf, file);
  await assertOnlySigned(before, after, signature);
  const stamps = stampsOf(after, signature);
  await assertCoversNothing({ before, after, signature, reservedField }, stamps);
  await assertShowsOnlyStamps(before, after, stamps);
  await new SecondReader().assertSame([
    {
      before: before.base,
      after: file,
      pages: before.pdf.getPageCount(),
      isUpdate: true,
      signatures: 'kept',
      // Only the fields of these pages are left out of the comparison.
      flattened: new Set(stamps.map(({ page }) => page)),
      mostDrawings: 0,
    },
  ]);
  return { ...facts, field: signature.fieldName, place: await placeOf(before, after, stamps) };
}

function onlyNewSignature(earlier: PDF, later: PDF): SignatureField {
  const known = new Set(signatureFields(earlier).map(({ fieldName, byteRange }) => `${byteRange} ${fieldName}`));
  const added = signatureFields(later).filter(({ fieldName, byteRange }) => !known.has(`${byteRange} ${fieldName}`));
  const signature = added.find(({ isDocumentTimestamp }) => !isDocumentTimestamp);
  if (!signature) throw new Fault('not_signed', 'It has no new signature.');
  if (added.length > 1) throw new Fault('several_signatures', `It has ${added.length} new signatures.`);
  return signature;
}

function soundSignature(
  file: Buffer,
  pdf: PDF,
  signature: SignatureField,
  handedOutLength: number,
): Omit<ReturnedSignature, 'field' | 'place'> {
  const { value, byteRange } = signature;
  const [, gapStart = 0, gapEnd = 0] = byteRange;
  const { cms, checks } = checkIntegrity(file, signature, storedCertificates(pdf));
  const failure = checks.find(({ result }) => result === 'failed');
  if (failure || !cms?.signer) throw new Fault('broken_signature', failure?.detail ?? 'It names no signer.');
  const inGap = Buffer.from(file.toString('latin1', gapStart, gapEnd).replace(/[<>\s]/g, ''), 'hex');
  const contents = value.getString('Contents')?.bytes;
  // Other validators take the signature from the field, and ours from the gap.
  if (gapStart < handedOutLength || !contents || !inGap.equals(contents)) {
    throw new Fault('broken_signature', "The field's signature is not the one that covers the file.");
  }
  const weakness = weaknessOf(cms, cms.signer);
  if (weakness) throw new Fault('weak_signature', `It was made with ${weakness}.`);
  const subFilter = value.getName('SubFilter', resolverOf(pdf))?.value ?? '';
  if (!SUB_FILTERS.includes(subFilter) || cms.signedData.signerInfos.length > 1) {
    throw new Fault('broken_signature', 'It is not a detached signature by one signer.');
  }
  const { signer } = cms;
  return {
    certificates: [signer, ...cms.certificates.filter((each) => !each.equals(signer))].map(({ der }) => der),
    subFilter,
    digest: hashNamed(cms.signerInfo.digestAlgorithm),
    policy: policyOf(cms),
    claimedAt: claimedTime(pdf, value)?.toISOString() ?? null,
  };
}
