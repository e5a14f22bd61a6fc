import type { PdfDict } from '@libpdf/core';
import {
  hasArea,
  inset,
  intersection,
  liesWithin,
  type PageView,
  type Rectangle,
  spanning,
  viewOf,
} from '../document/geometry.js';
import { pageAt } from '../document/pages.js';
import type { Revision } from '../document/revision.js';
import { formFields } from '../document/signature-field.js';
import { dictsIn, listOf, numbersIn } from '../document/values.js';
import { fieldEntry, isWidget } from '../intake/forms/fields.js';
import { viewTransform } from '../placement/letters.js';
import { type Engine, withEngine } from '../placement/pdfium.js';
import type { SignatureField } from '../signature/find-signatures.js';
import { altered, Fault } from './fault.js';
import { looksAlike } from './sight.js';
import type { ReturnedSignature } from './types.js';
import { wordsUnder } from './words-under.js';

/** One widget of the new signature. */
export interface Stamp {
  page: number;
  /** Where viewers may draw it, in points of the page as shown. None if it is invisible. */
  areas: Rectangle[];
}

interface Signing {
  before: Revision;
  after: Revision;
  signature: SignatureField;
  reservedField: string;
}

const NO_ZOOM = 8;
const NO_ROTATE = 16;
/** In points: a stamp that was dragged into place with a finger may touch its neighbour. */
const LEEWAY = 2;
/** Enough for a stamp on each page of a long contract. Each costs a rendering. */
const MOST_STAMPS = 100;
const FARTHEST = 100_000;
const SHOWS_NOTHING = ['Link', 'Popup'];

const annotationsOn = (revision: Revision, page: number): PdfDict[] =>
  dictsIn(pageAt(revision, page).dict.get('Annots', revision.resolve), revision.resolve);

function areaOf({ resolve }: Revision, view: PageView, annotation: PdfDict): Rectangle {
  const [left, bottom, right, top] = spanning(numbersIn(annotation.get('Rect', resolve), resolve));
  const toView = viewTransform(view);
  return spanning([...toView(left, bottom), ...toView(right, top)]);
}

function areasOf(after: Revision, view: PageView, widget: PdfDict): Rectangle[] {
  const { resolve } = after;
  const corners = numbersIn(widget.get('Rect', resolve), resolve);
  if (corners.length !== 4 || listOf(widget.get('Rect', resolve)).length !== 4)
    throw altered('a box, to one that is none');
  const area = areaOf(after, view, widget);
  if (!hasArea(area)) return [];
  const flags = widget.getNumber('F', resolve)?.value ?? 0;
  if (flags & NO_ZOOM) throw altered('the page, with a stamp that grows over it as the reader zooms out');
  const [scale] = view.matrix;
  if (!(flags & NO_ROTATE) || scale > 0) return [area];
  // On a turned page, viewers that heed this flag swing the stamp around its top left corner.
  const [left, bottom, right, top] = spanning(corners);
  const [x, y] = viewTransform(view)(left, top);
  return [area, [x, y, x + right - left, y + top - bottom]];
}

export function stampsOf(after: Revision, { value }: SignatureField): Stamp[] {
  const { pdf, resolve } = after;
  const stamps = Array.from({ length: pdf.getPageCount() }, (_, index) => index + 1).flatMap((page) =>
    annotationsOn(after, page)
      .filter((each) => isWidget(each, resolve) && fieldEntry(each, 'V', resolve) === value)
      .map((widget) => ({ page, areas: areasOf(after, viewOf(after, pageAt(after, page)), widget) })),
  );
  if (stamps.length > MOST_STAMPS) throw altered(`the pages, with more than ${MOST_STAMPS} stamps`);
  return stamps;
}

/** Of the first stamp that shows. Some programs give the signature a box and draw nothing in it. */
export async function placeOf(before: Revision, after: Revision, stamps: Stamp[]): Promise<ReturnedSignature['place']> {
  for (const { page, areas } of stamps) {
    const view = viewOf(after, pageAt(after, page));
    const { width, height } = view;
    const [shown] = areas.map((area) => intersection(area, [0, 0, width, height])).filter(hasArea);
    if (!shown || (await withEngine((engine) => looksAlike(engine, [before.base, after.base], page, view, []))))
      continue;
    const [left, top, right, bottom] = shown;
    return { page, x: left / width, y: top / height, width: (right - left) / width, height: (bottom - top) / height };
  }
  return null;
}

/** Where the sender put the signer's field, a stamp may lie over words, as ink would, provided that they still show. */
export async function assertCoversNothing(signing: Signing, stamps: Stamp[]): Promise<void> {
  const { before, after, signature, reservedField } = signing;
  const fields = formFields(before);
  if (signature.fieldName !== reservedField && fields.has(signature.fieldName)) {
    throw new Fault('stamp_covers_field', 'It was made in a field that is not for this signer.', stamps[0]?.page);
  }
  const reserved = fields.get(reservedField);
  for (const { page, areas } of stamps) {
    const view = viewOf(before, pageAt(before, page));
    const annotations = annotationsOn(before, page);
    const own = reserved && annotations.includes(reserved) ? areaOf(before, view, reserved) : undefined;
    const taken = annotations
      .filter(
        (each) => each !== reserved && !SHOWS_NOTHING.includes(each.getName('Subtype', before.resolve)?.value ?? ''),
      )
      .map((each) => inset(areaOf(before, view, each), LEEWAY));
    for (const area of areas) {
      const isInOwn = own !== undefined && liesWithin(area, inset(own, -LEEWAY));
      if (!isInOwn && taken.some((other) => hasArea(intersection(area, other)))) {
        throw new Fault('stamp_covers_field', `The stamp lies over another field or note on page ${page}.`, page);
      }
      const files = { before: before.base, after: isInOwn ? after.base : null };
      if (await withEngine((engine) => wordsUnder(engine, files, { page, view, area }))) {
        throw new Fault('stamp_covers_text', `The stamp covers words on page ${page}.`, page);
      }
    }
  }
}

export async function assertShowsOnlyStamps(before: Revision, after: Revision, stamps: Stamp[]): Promise<void> {
  for (const page of new Set(stamps.map((stamp) => stamp.page))) {
    const areas = stamps.flatMap((stamp) => (stamp.page === page ? stamp.areas : []));
    const view = viewOf(before, pageAt(before, page));
    const isAlike = await withEngine((engine) => looksAlike(engine, [before.base, after.base], page, view, areas));
    if (!isAlike) throw altered(`the look of page ${page}, outside the stamp`);
    // Viewers overflow on very large numbers, each in its own way, and may then draw the stamp anywhere.
    if (areas.flat().some((edge) => Math.abs(edge) > FARTHEST))
      throw altered(`page ${page}, with a stamp far outside it`);
  }
}

/** For a finished file, whose signers chose where their stamps went: the pages on which this one lies over words. */
export async function pagesWithWordsUnder(
  before: Uint8Array,
  after: Revision,
  signature: SignatureField,
): Promise<number[]> {
  const pages = new Set<number>();
  for (const { page, areas } of stampsOf(after, signature)) {
    const view = viewOf(after, pageAt(after, page));
    const hasWords = (engine: Engine): boolean =>
      areas.some((area) => wordsUnder(engine, { before, after: null }, { page, view, area }));
    if (await withEngine(hasWords)) pages.add(page);
  }
  return [...pages];
}
