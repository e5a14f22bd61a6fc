import { PdfArray, PdfDict, type PdfRef, PdfStream } from '@libpdf/core';
import { isWidget } from '../intake/forms/fields.js';
import { tagAnnotation } from '../tagging/tag-additions.js';
import { hasArea, intersection, type Matrix, type Rectangle, rectangleOf, spanning } from './geometry.js';
import { assign, dict, packSyntax, stream, text } from './objects.js';
import { addAnnotation, type Page } from './pages.js';
import type { Revision } from './revision.js';
import { dictsIn, listOf, numbersIn } from './values.js';

const FLAGS = { hidden: 2, print: 4, noRotate: 16, noView: 32, readOnly: 64, locked: 128 };

/** An annotation that viewers may paint over the page's content, and how far it can reach. */
export interface Cover {
  annotation: PdfDict;
  isField: boolean;
  reach: Rectangle;
}

const isFlagged = ({ resolve }: Revision, annotation: PdfDict, flags: number): boolean =>
  ((annotation.getNumber('F', resolve)?.value ?? 0) & flags) !== 0;

const numbersOf = ({ resolve }: Revision, owner: PdfDict, key: string): number[] =>
  numbersIn(owner.get(key, resolve), resolve);

export function coversOf(revision: Revision, page: Page): Cover[] {
  const { resolve } = revision;
  return dictsIn(page.dict.get('Annots', resolve), resolve).flatMap((annotation) => {
    const kind = annotation.getName('Subtype', resolve)?.value;
    if (kind === 'Popup' || (kind === 'Link' && !annotation.has('AP'))) return [];
    const rectangle = spanning(numbersOf(revision, annotation, 'Rect'));
    const [left, bottom, right, top] = rectangle;
    // One that does not turn with its page pivots on its top left corner.
    const pivots = kind === 'Text' || isFlagged(revision, annotation, FLAGS.noRotate);
    const arm = Math.max(right - left, top - bottom);
    const reach: Rectangle = pivots ? [left - arm, top - arm, left + arm, top + arm] : rectangle;
    return { annotation, isField: isWidget(annotation, resolve), reach };
  });
}

export const reaches = ({ reach }: Cover, rectangle: Rectangle): boolean => hasArea(intersection(reach, rectangle));

/** Takes a blank field out of the page and the form. Answers with its look, as a form in the page's coordinates. */
export function retireField(revision: Revision, page: Page, widget: PdfDict): PdfRef | undefined {
  const { resolve } = revision;
  const isEmptyWithout = (owner: PdfDict, key: string, item: PdfDict): boolean => {
    const kept = listOf(owner.get(key, resolve)).filter((one) => dictsIn(one, resolve)[0] !== item);
    revision.touch(owner).set(key, new PdfArray(kept.flatMap((one) => one ?? [])));
    return kept.length === 0;
  };
  isEmptyWithout(page.dict, 'Annots', widget);
  const emptied = new Set([widget]);
  for (const field of emptied) {
    const parent = field.getDict('Parent', resolve);
    if (!parent) isEmptyWithout(revision.editDict(revision.editCatalog(), 'AcroForm'), 'Fields', field);
    else if (isEmptyWithout(parent, 'Kids', field)) emptied.add(parent);
  }
  return lookOf(revision, widget);
}

/** Viewers stretch an appearance's box, once transformed, onto the annotation's rectangle. */
function lookOf(revision: Revision, widget: PdfDict): PdfRef | undefined {
  const normal = widget.getDict('AP', revision.resolve)?.getRef('N');
  const look = normal && revision.resolve(normal);
  if (!(look instanceof PdfStream) || isFlagged(revision, widget, FLAGS.hidden | FLAGS.noView)) return undefined;
  const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = numbersOf(revision, look, 'Matrix');
  const [x, y, farX, farY] = spanning(numbersOf(revision, look, 'BBox'));
  const from = rectangleOf([a, b, c, d, e, f], { x, y, width: farX - x, height: farY - y });
  if (!hasArea(from)) return undefined;
  const to = spanning(numbersOf(revision, widget, 'Rect'));
  const [across, up] = [(to[2] - to[0]) / (from[2] - from[0]), (to[3] - to[1]) / (from[3] - from[1])];
  const matrix: Matrix = [across, 0, 0, up, to[0] - from[0] * across, to[1] - from[1] * up];
  if (!look.has('Subtype')) assign(revision.touch(look), { Subtype: 'Form' });
  const resources = dict({ XObject: dict({ Look: normal }) });
  const layer = widget.get('OC');
  const entries = { Type: 'XObject', Subtype: 'Form', BBox: from, Matrix: matrix, Resources: resources, OC: layer };
  return revision.add(stream(entries, packSyntax('/Look Do')));
}

/** Shows a form above the page's other annotations, on screen and on paper. */
export function addTopmost(revision: Revision, page: Page, form: PdfRef, rectangle: Rectangle): void {
  const annotation = assign(new PdfDict(), {
    Type: 'Annot',
    Subtype: 'Stamp',
    NM: text(`Chancela${form.objectNumber}`),
    F: FLAGS.print | FLAGS.readOnly | FLAGS.locked,
    P: page.ref,
    Rect: rectangle,
    AP: dict({ N: form }),
  });
  const ref = revision.add(annotation);
  addAnnotation(revision, page, ref);
  tagAnnotation(revision, page, ref);
}
