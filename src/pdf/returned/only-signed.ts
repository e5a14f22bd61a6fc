import { isDeepStrictEqual } from 'node:util';
import { type PDF, PdfDict, type PdfObject, PdfRef } from '@libpdf/core';
import { digestOf } from '../../pki/algorithms.js';
import { packSyntax, stream } from '../document/objects.js';
import { Revision } from '../document/revision.js';
import { childrenOf, dictsIn, listOf, treeNodes } from '../document/values.js';
import { fieldEntry, fieldType } from '../intake/forms/fields.js';
import { openWithRebuiltIndex } from '../intake/read/rebuild-index.js';
import { loadPdf } from '../load.js';
import { resolverOf, type SignatureField, signatureFields } from '../signature/find-signatures.js';
import { changesIn } from '../verify/later-changes.js';
import { listingsSince } from '../verify/listings.js';
import { signedLength, sizeOf, storedData, unsignedChanges } from '../verify/revisions.js';
import { IN_FILE, objectHeaderAt, type Row } from '../xref/rows.js';
import { currentRows, readSections } from '../xref/sections.js';
import { altered } from './fault.js';

/** A signature with a picture, fonts and validation data takes some dozens. */
const MOST_NEW_OBJECTS = 5000;
const HEADER = /(?<!\d)(\d{1,10})\s{1,9}\d{1,5}\s{1,9}obj/g;
const STORE_LISTS = ['Certs', 'CRLs', 'OCSPs'] as const;
const SPOKEN_KEYS = ['ActualText', 'Alt', 'E'];

/**
 * Stricter than the check of a finished file, which takes whatever some signer vouched for: what is let in here must
 * be harmless to those who sign next, and must leave a file that they can add to.
 */
export async function assertOnlySigned(before: Revision, after: Revision, signature: SignatureField): Promise<void> {
  await assertSoundIndex(before, after);
  const [change] = await changesBetween(before, after, signedLength(signature));
  if (change) throw altered(change);
  assertOneField(before.pdf, after.pdf, signature);
  assertNoLooseEnds(before.pdf, after.pdf);
  await assertEnded(after);
  assertKeptValidationData(before.pdf, after.pdf);
  assertKeptFieldLooks(before.pdf, after.pdf);
  if (spokenText(before.pdf) !== spokenText(after.pdf)) throw altered('what screen readers say');
}

async function assertSoundIndex(before: Revision, after: Revision): Promise<void> {
  const [old, sections] = [(await readSections(before.base)) ?? [], (await readSections(after.base)) ?? []];
  const added = sections.slice(0, Math.max(0, sections.length - old.length));
  const size = sizeOf(after.pdf);
  const isSound =
    added.length > 0 &&
    sections[added.length]?.offset === old[0]?.offset &&
    added.every(({ offset, state }) => offset >= before.base.length - 1 && state !== 'broken') &&
    size >= sizeOf(before.pdf) &&
    size <= sizeOf(before.pdf) + MOST_NEW_OBJECTS &&
    [...currentRows(added).keys()].every((number) => number <= size);
  if (!isSound) throw altered("the file's cross-references");
  const [earlier, listed] = [currentRows(old), added.flatMap(({ rows }) => rows)];
  const isMisplaced = ({ kind, number, place, detail }: Row): boolean =>
    kind === IN_FILE && !isDeepStrictEqual(objectHeaderAt(after.base, place), { number, generation: detail });
  if (listed.some(isMisplaced)) throw altered("the file's cross-references");
  const keywordAt = (place: number): number => place + after.base.subarray(place, place + 64).indexOf('obj');
  const places = new Set(listed.filter(({ kind }) => kind === IN_FILE).map(({ place }) => keywordAt(place)));
  // Some viewers repair a file by its objects' headers, and look inside streams too.
  for (const { 0: header, 1: number, index } of after.base.toString('latin1', before.base.length).matchAll(HEADER)) {
    const isListed = places.has(before.base.length + index + header.length - 'obj'.length);
    if (!isListed && earlier.has(Number(number))) throw altered(`object ${number}, without listing it`);
  }
}

async function changesBetween(before: Revision, after: Revision, length: number): Promise<string[]> {
  const signed = after.base.subarray(0, length);
  const pdf = length === after.base.length ? after.pdf : await loadPdf(signed);
  const changesFrom = (earlier: PDF, later: PDF, listings = new Map()): string[] => {
    const signature = signatureFields(later).find((each) => signedLength(each) === length);
    return signature
      ? changesIn({ earlier, later, listings, signature, certified: false }).changed
      : ['the revision that was signed'];
  };
  return [
    ...changesFrom(before.pdf, pdf, await listingsSince(signed, pdf, before.base.length)),
    ...(await unsignedChanges(after.base, after.pdf, { pdf, length })),
    // As a viewer reads it that distrusts the cross-references, and takes the last object of each number.
    ...changesFrom(await openWithRebuiltIndex(before.base), await openWithRebuiltIndex(after.base)),
  ];
}

function fieldsAndWidgets(pdf: PDF): PdfDict[] {
  const resolve = resolverOf(pdf);
  const roots = dictsIn(pdf.getCatalog().getDict('AcroForm', resolve)?.get('Fields', resolve), resolve);
  return treeNodes(
    [...roots, ...pdf.getPages().flatMap(({ dict }) => dictsIn(dict.get('Annots', resolve), resolve))],
    resolve,
  );
}

const numberOf = (pdf: PDF, object: PdfObject): number | undefined => pdf.context.getRef(object)?.objectNumber;

/** Every new field and widget is a part of the signature, runs nothing, and takes no name that is in use. */
function assertOneField(earlier: PDF, later: PDF, { field, value }: SignatureField): void {
  const resolve = resolverOf(later);
  const old = fieldsAndWidgets(earlier);
  const known = new Set(old.map((each) => numberOf(earlier, each)));
  const names = new Set(old.map((each) => each.getString('T', resolverOf(earlier))?.asString()));
  const own = new Set(treeNodes([field], resolve));
  for (const node of fieldsAndWidgets(later).filter((each) => !known.has(numberOf(later, each)))) {
    const name = node.getString('T', resolve)?.asString();
    const parent = node.getDict('Parent', resolve);
    const isPart = own.has(node) && (node === field ? !parent : parent === field && name === undefined);
    if (!isPart || fieldType(node, resolve) !== 'Sig' || fieldEntry(node, 'V', resolve) !== value) {
      throw altered('the form, with a field that is not the signature');
    }
    if (node.has('A') || node.has('AA')) throw altered('the form, with an action');
    if (node === field && (!name || names.has(name))) throw altered('the form, with a name that is missing or taken');
  }
}

/** The numbers that are referred to, and lead to no object. */
function looseEnds(pdf: PDF): Set<number> {
  const { trailer } = pdf.context.info;
  const loose = new Set<number>();
  const reached = new Set<PdfObject>([trailer.get('Root') ?? [], trailer.get('Info') ?? []].flat());
  for (const object of reached) {
    if (object instanceof PdfRef) {
      const target = pdf.getObject(object);
      if (target) reached.add(target);
      else loose.add(object.objectNumber);
    } else for (const child of childrenOf(object)) reached.add(child);
  }
  return loose;
}

/** The next signer's objects would take those numbers, and this signature would then count as altered. */
function assertNoLooseEnds(earlier: PDF, later: PDF): void {
  const beyond = [...looseEnds(later)].filter((number) => number >= sizeOf(later));
  const old = beyond.length > 0 ? looseEnds(earlier) : new Set();
  if (beyond.some((number) => !old.has(number))) throw altered('the file, with a reference to nothing');
}

/** An object that was left open would swallow the next update, and this signature would then count as altered. */
async function assertEnded({ base, pdf }: Revision): Promise<void> {
  const next = await Revision.open(base);
  next.add(stream({}, packSyntax(')>]>>')));
  const later = await loadPdf(next.write().bytes);
  const { changed } = changesIn({ earlier: pdf, later, listings: new Map(), signature: undefined, certified: true });
  if (changed.length > 0) throw altered('the file, with an object that does not end');
}

function assertKeptValidationData(earlier: PDF, later: PDF): void {
  const entriesOf = (pdf: PDF): string[] => {
    const resolve = resolverOf(pdf);
    const signatures = pdf.getCatalog().getDict('DSS', resolve)?.getDict('VRI', resolve)?.keys() ?? [];
    const stored = STORE_LISTS.flatMap((list) => storedData(pdf, list));
    return [
      ...[...signatures].map(({ value }) => value),
      ...stored.map((each) => digestOf('sha256', each).toString('hex')),
    ];
  };
  const kept = new Set(entriesOf(later));
  if (!entriesOf(earlier).every((entry) => kept.has(entry))) throw altered('the validation data of earlier signatures');
}

/** A viewer that is told to draw filled fields anew does so by the form's defaults. */
function assertKeptFieldLooks(earlier: PDF, later: PDF): void {
  const resolve = resolverOf(earlier);
  if (fieldsAndWidgets(earlier).every((each) => (fieldType(each, resolve) ?? 'Sig') === 'Sig')) return;
  const defaultsOf = (pdf: PDF): { redraws: boolean; style: string | undefined } => {
    const form = pdf.getCatalog().getDict('AcroForm', resolverOf(pdf));
    return {
      redraws: form?.getBool('NeedAppearances', resolverOf(pdf))?.value === true,
      style: form?.getString('DA', resolverOf(pdf))?.asString().trim(),
    };
  };
  const [old, now] = [defaultsOf(earlier), defaultsOf(later)];
  if ((now.redraws && !old.redraws) || (old.style !== undefined && old.style !== now.style)) {
    throw altered("the way that the form's fields are drawn");
  }
}

/** What the tags give in place of the pages' own text. The tag of a field only describes it. */
function spokenText(pdf: PDF): string {
  const resolve = resolverOf(pdf);
  const kidsOf = (node: PdfDict): PdfDict[] => dictsIn(node.get('K', resolve), resolve);
  const elements = new Set(dictsIn(pdf.getCatalog().get('StructTreeRoot', resolve)));
  for (const element of elements) for (const kid of kidsOf(element)) elements.add(kid);
  const isOfField = (element: PdfDict): boolean => {
    const [only, ...rest] = listOf(element.get('K', resolve), resolve);
    return rest.length === 0 && only instanceof PdfDict && only.has('Obj');
  };
  const texts = [...elements]
    .filter((element) => !isOfField(element))
    .flatMap((element) => SPOKEN_KEYS.flatMap((key) => element.getString(key, resolve)?.asString() ?? []));
  return JSON.stringify(texts);
}
