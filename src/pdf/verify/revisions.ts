import { PDF, PdfDict, PdfStream } from '@libpdf/core';
import { Certificate } from '../../pki/certificate.js';
import { Revision as Update } from '../document/revision.js';
import { listOf } from '../document/values.js';
import { loadPdf } from '../load.js';
import { pagesWithWordsUnder } from '../returned/stamps.js';
import { resolverOf, type SignatureField, signatureFields } from '../signature/find-signatures.js';
import { readSections } from '../xref/sections.js';
import { changesIn } from './later-changes.js';
import { type Listings, listingsSince } from './listings.js';
import { certificationLevel } from './locks.js';

// The library looks for `startxref` in a file's last kilobyte.
const HIDES_CROSS_REFERENCES = Buffer.from(`\n${'%'.repeat(1024)}`);

export const signedLength = ({ byteRange: [, , gapEnd = 0, rest = 0] }: SignatureField): number => gapEnd + rest;

/** One list of the document security store, where validation data is kept. */
export function storedData(pdf: PDF, list: 'Certs' | 'CRLs' | 'OCSPs'): Uint8Array[] {
  const resolve = resolverOf(pdf);
  const streams = listOf(pdf.getCatalog().getDict('DSS', resolve)?.getArray(list, resolve), resolve);
  return streams.flatMap((stream) => (stream instanceof PdfStream ? [stream.getDecodedData()] : []));
}

export function storedCertificates(pdf: PDF): Certificate[] {
  return storedData(pdf, 'Certs').flatMap((bytes) => {
    try {
      return [new Certificate(bytes)];
    } catch {
      return [];
    }
  });
}

function storeSize(pdf: PDF): number {
  const resolve = resolverOf(pdf);
  const store = pdf.getCatalog().getDict('DSS', resolve) ?? new PdfDict();
  const lists = ['Certs', 'CRLs', 'OCSPs'].map((list) => store.getArray(list, resolve)?.length ?? 0);
  return lists.reduce((sum, length) => sum + length, store.getDict('VRI', resolve)?.size ?? 0);
}

/** The file as a viewer reads it that distrusts the cross-references, and takes the last object of each number. */
const repaired = (bytes: Buffer): Promise<PDF> => PDF.load(Buffer.concat([bytes, HIDES_CROSS_REFERENCES]));

const unsignedUpdate = (earlier: PDF, later: PDF, listings: Listings = new Map()): string[] =>
  changesIn({ earlier, later, listings, signature: undefined, certified: true }).changed;

export const sizeOf = (pdf: PDF): number => pdf.context.info.trailer.getNumber('Size')?.value ?? 0;

/** What follows the last signature. Nobody signed it, so it may be validation data and nothing else. */
export async function unsignedChanges(
  file: Buffer,
  whole: PDF,
  signed: { pdf: PDF; length: number },
): Promise<string[]> {
  const tail = file.toString('latin1', signed.length);
  if (!/[^\s\0]/.test(tail)) return [];
  const changes = unsignedUpdate(signed.pdf, whole, await listingsSince(file, whole, signed.length));
  if (changes.length > 0) return changes;
  const isWellEnded = !whole.recoveredViaBruteForce && /%%EOF[\s\0]*$/.test(tail.slice(-1024));
  const breaksIndex = !(await readSections(file)) && (await readSections(file.subarray(0, signed.length))) !== null;
  if (!isWellEnded || breaksIndex || sizeOf(whole) < sizeOf(signed.pdf) || storeSize(whole) <= storeSize(signed.pdf)) {
    return [`the end of the file (${tail.length} bytes added)`];
  }
  return unsignedUpdate(await repaired(file.subarray(0, signed.length)), await repaired(file));
}

/** gov.br, as ITI advises, states a DocMDP without the catalog's `/Perms`, and puts later signatures in new fields. */
export const isEnforced = (pdf: PDF): boolean =>
  pdf.getCatalog().getDict('Perms', resolverOf(pdf))?.has('DocMDP') ?? false;

export interface Revision {
  evidence: Uint8Array | null;
  /** It is a whole file, and not an update of one. */
  isFirst: boolean;
  /** What changed between this signature and the next, or the end of the file. */
  changesAfter: string[];
  /** The pages on which the next signature shows. */
  signedOnAfter: string[];
  /** Those on which it lies over words. */
  coveredAfter: number[];
}

export function evidenceIn(pdf: PDF): Uint8Array | null {
  return pdf.getAttachment('evidence.json');
}

async function coveredPages(file: Buffer, since: number, pdf: PDF, signature: SignatureField): Promise<number[]> {
  try {
    return await pagesWithWordsUnder(file.subarray(0, since), Update.over(pdf, file), signature);
  } catch {
    // An encrypted or repaired file is not looked at. The report still names the pages that have a later stamp.
    return [];
  }
}

/** Opens the file as it was at each signature, and compares each such revision with the next. */
export async function readRevisions(file: Buffer, whole: PDF, signatures: SignatureField[]): Promise<Revision[]> {
  const revisions: Revision[] = [];
  let previous: { pdf: PDF; length: number; revision: Revision } | undefined;
  let level: number | null = null;
  for (const signature of signatures) {
    const length = signedLength(signature);
    const pdf = length === file.length ? whole : await loadPdf(file.subarray(0, length)).catch(() => null);
    const own = pdf && signatureFields(pdf).find((each) => signedLength(each) === length);
    if (!pdf || !own) {
      revisions.push({
        evidence: null,
        isFirst: false,
        changesAfter: ['the revision that was signed'],
        signedOnAfter: [],
        coveredAfter: [],
      });
      continue;
    }
    if (previous) {
      const { changed, signedOn } = changesIn({
        earlier: previous.pdf,
        later: pdf,
        listings: await listingsSince(file.subarray(0, length), pdf, previous.length),
        signature: own,
        certified: level !== null && isEnforced(previous.pdf),
      });
      if (level === 1 && !own.isDocumentTimestamp)
        changed.push('the signatures, after a certification that allows none');
      const isShown = changed.length === 0 && signedOn.length > 0;
      const coveredAfter = isShown ? await coveredPages(file.subarray(0, length), previous.length, pdf, own) : [];
      Object.assign(previous.revision, { changesAfter: changed, signedOnAfter: signedOn, coveredAfter });
    }
    const stated = certificationLevel(pdf, own);
    if (stated !== null) level = Math.min(level ?? stated, stated);
    const isFirst = !pdf.context.info.trailer.has('Prev');
    previous = {
      pdf,
      length,
      revision: { evidence: evidenceIn(pdf), isFirst, changesAfter: [], signedOnAfter: [], coveredAfter: [] },
    };
    revisions.push(previous.revision);
  }
  if (previous) previous.revision.changesAfter = await unsignedChanges(file, whole, previous);
  return revisions;
}
