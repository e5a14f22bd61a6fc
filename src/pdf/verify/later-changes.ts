import { type PDF, PdfArray, PdfDict, PdfNumber, type PdfObject } from '@libpdf/core';
import { inset, liesWithin, type Rectangle, spanning } from '../document/geometry.js';
import { listOf, numbersIn } from '../document/values.js';
import { fieldEntry, fieldType, isWidget } from '../intake/forms/fields.js';
import { resolverOf, type SignatureField } from '../signature/find-signatures.js';
import { type Comparison, type EntryRule, type Pair, placesThatDiffer, resolved } from './compare-objects.js';
import type { Listings } from './listings.js';

/** Two neighbouring revisions of a file. */
export interface Update {
  earlier: PDF;
  later: PDF;
  listings: Listings;
  /** The signature that ends the later revision, if one does. */
  signature: SignatureField | undefined;
  /** A certification with `/Perms` came before, so no new visible signature may cover what it certified. */
  certified: boolean;
}

const CATALOG_PLACES: Record<string, string> = {
  Pages: 'the list of pages',
  Names: 'the attachments or scripts',
  AF: 'the attachments or scripts',
  AcroForm: 'the form',
};
/** None of these changes what the document shows. */
const FREE_IN_CATALOG = ['DSS', 'Extensions', 'Version', 'Metadata'];
/** Signing tools set these, though they can change how a filled field is drawn. */
const FORM_DEFAULTS = ['DA', 'NeedAppearances'];
const INHERITED = ['MediaBox', 'CropBox', 'Rotate', 'Resources'];
const READING_ORDER = ['StructTreeRoot', 'StructParents', 'Tabs'];
const SET_BY_SIGNING = [
  'V',
  'AP',
  'AS',
  'F',
  'Ff',
  'MK',
  'DA',
  'DR',
  'Lock',
  'Type',
  'P',
  'TU',
  'M',
  'NM',
  'BS',
  'Border',
  'StructParent',
];
/** A signer that writes a page again may round its numbers. */
const ROUNDING = 1e-4;
/** A signature that takes more of a page than this is hiding it. */
const MAX_PAGE_SHARE = 0.5;
const FORBIDDEN = Number.POSITIVE_INFINITY;

const inherited = (pdf: PDF, start: PdfDict, key: string): PdfObject | undefined =>
  fieldEntry(start, key, resolverOf(pdf));

const isSignatureField = (pdf: PDF, field: PdfDict): boolean => fieldType(field, resolverOf(pdf)) === 'Sig';

function areaOf(pdf: PDF, rectangle: PdfObject | undefined): number {
  const corners = listOf(rectangle, resolverOf(pdf)).map((item) => (item instanceof PdfNumber ? item.value : 0));
  const [left = 0, bottom = 0, right = 0, top = 0] = corners;
  return Math.abs((right - left) * (top - bottom));
}

/** Some tools fit a field's box to their stamp, or round it. */
function staysInside({ earlier, later }: Update, { before, after }: Pair): boolean {
  const boxIn = (pdf: PDF, box: Pair['before']): Rectangle => spanning(numbersIn(resolved(pdf, box), resolverOf(pdf)));
  const now = boxIn(later, after);
  return now.every((value) => value === 0) || liesWithin(now, inset(boxIn(earlier, before), -1));
}

const isSignedNow = ({ later, signature }: Update, field: PdfDict): boolean =>
  signature !== undefined && inherited(later, field, 'V') === signature.value;

const hasActions = (field: PdfDict): boolean => field.has('A') || field.has('AA');

/** Whether a signer takes responsibility for the update. A time-stamp authority does not: it stamps anything. */
const isByPerson = ({ signature }: Update): boolean => signature?.isDocumentTimestamp === false;

/** The share of the page that a new annotation covers. It may show only as the look of its revision's signature. */
function shareCovered(update: Update, page: PdfDict, widget: PdfDict): number {
  const { later, certified } = update;
  if (!isWidget(widget, resolverOf(later)) || !isSignatureField(later, widget) || hasActions(widget)) return FORBIDDEN;
  const area = areaOf(later, resolved(later, widget.get('Rect')));
  if (area === 0) return 0;
  if (certified) return FORBIDDEN;
  if (!isSignedNow(update, widget)) return widget.has('AP') || widget.has('MK') ? FORBIDDEN : 0;
  const pageArea = areaOf(later, inherited(later, page, 'CropBox') ?? inherited(later, page, 'MediaBox'));
  return isByPerson(update) ? area / pageArea : FORBIDDEN;
}

/** Pairs up what a list already had. An addition that is not allowed stays unpaired, and so counts as a change. */
function grownList({ earlier, later }: Update, entry: Pair, mayAdd: (item: PdfDict) => boolean): Pair[] {
  const itemsIn = (pdf: PDF, list: PdfObject | undefined): PdfObject[] => {
    const array = resolved(pdf, list);
    return array instanceof PdfArray ? array.toArray() : [];
  };
  const before = itemsIn(earlier, entry.before);
  const known = new Set(before.map(String));
  const after = itemsIn(later, entry.after).filter((item) => {
    const object = resolved(later, item);
    const isOld = item.type !== 'ref' || known.has(String(item));
    return isOld || !(object instanceof PdfDict && mayAdd(object));
  });
  const length = Math.max(before.length, after.length);
  return Array.from({ length }, (_, index) => ({ before: before[index], after: after[index], place: entry.place }));
}

/** Default resources may gain a font for a signature's look, but none may be replaced. */
function keptResources({ earlier, later }: Update, { before, after, place }: Pair): Pair[] {
  const entries = (pair: Pair): Pair[] => {
    const [old, now] = [resolved(earlier, pair.before), resolved(later, pair.after)];
    if (!(old instanceof PdfDict && now instanceof PdfDict)) return old ? [pair] : [];
    return [...old].map(([key, value]) => ({ before: value, after: now.get(key), place }));
  };
  return entries({ before, after, place }).flatMap(entries);
}

function formRule(update: Update): EntryRule {
  const { later } = update;
  const mayAdd = (field: PdfDict): boolean => isSignatureField(later, field) && !hasActions(field);
  return (key, entry) => {
    if (key === 'Fields') return grownList(update, entry, mayAdd);
    if (key === 'DR') return keptResources(update, entry);
    return key === 'SigFlags' || (update.signature && FORM_DEFAULTS.includes(key)) ? [] : undefined;
  };
}

/** In a tagged file, signing tools enter the new field into the reading order. */
const isTagging = ({ signature, certified }: Update, key: string): boolean =>
  signature !== undefined && !certified && READING_ORDER.includes(key);

function catalogRule(update: Update): EntryRule {
  return (key, entry) => {
    if (FREE_IN_CATALOG.includes(key) || isTagging(update, key)) return [];
    return [{ ...entry, place: CATALOG_PLACES[key] ?? `the catalog's ${key}` }];
  };
}

function pageRule(update: Update, old: PdfDict, page: PdfDict, signedOn: Set<string>): EntryRule {
  let covered = 0;
  return (key, entry) => {
    // iText copies onto a page what it inherited.
    if (INHERITED.includes(key) && !entry.before) return [{ ...entry, before: inherited(update.earlier, old, key) }];
    if (key !== 'Annots') return isTagging(update, key) ? [] : undefined;
    return grownList(update, { ...entry, place: `what lies over ${entry.place}` }, (widget) => {
      covered += shareCovered(update, page, widget);
      if (covered > 0) signedOn.add(entry.place);
      return covered <= MAX_PAGE_SHARE;
    });
  };
}

/** The reference rather than the catalog, so that one which viewers would not find counts as a change. */
function rootOf(pdf: PDF): PdfObject | undefined {
  const root = pdf.context.info.trailer.get('Root');
  return resolved(pdf, root) === pdf.getCatalog() ? root : pdf.getCatalog();
}

export interface Changes {
  /** The parts of the document that changed, other than by gaining signatures and validation data. */
  changed: string[];
  /** The pages that gained a visible signature. */
  signedOn: string[];
}

export function changesIn(update: Update): Changes {
  const { earlier, later } = update;
  const catalog = earlier.getCatalog();
  const form = catalog.getDict('AcroForm', resolverOf(earlier));
  const pages = new Map(earlier.getPages().map((page, index) => [page.dict, `page ${index + 1}`]));
  const signedOn = new Set<string>();
  const comparison: Comparison = {
    earlier,
    later,
    listings: update.listings,
    tolerance: update.signature ? ROUNDING : 0,
    placeOf: (before) => pages.get(before),
    ruleFor(before, after): EntryRule | undefined {
      if (before === catalog) return catalogRule(update);
      if (before === form) return formRule(update);
      if (pages.has(before)) return pageRule(update, before, after, signedOn);
      const wasEmpty = isSignatureField(earlier, before) && !inherited(earlier, before, 'V');
      if (!wasEmpty || !isSignedNow(update, after)) return undefined;
      return (key, entry) =>
        SET_BY_SIGNING.includes(key) || (key === 'Rect' && staysInside(update, entry)) ? [] : undefined;
    },
  };
  const changed = placesThatDiffer(comparison, {
    before: rootOf(earlier),
    after: rootOf(later),
    place: 'the document',
  });
  return { changed: [...changed], signedOn: [...signedOn] };
}
