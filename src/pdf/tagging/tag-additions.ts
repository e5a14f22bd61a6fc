import type { PdfDict, PdfRef } from '@libpdf/core';
import { viewOf } from '../document/geometry.js';
import { assign, dict, packSyntax, stream } from '../document/objects.js';
import type { Page } from '../document/pages.js';
import type { Revision } from '../document/revision.js';
import { type Element, Structure } from './structure.js';

/** The form to paint on a page in place of `form`. In a tagged file it is a paragraph, which a screen reader reads. */
export function tagForm(revision: Revision, page: Page, form: PdfRef): PdfRef {
  const structure = Structure.of(revision);
  if (!structure) return form;
  const resources = dict({ XObject: dict({ Drawn: form }) });
  const entries = { Type: 'XObject', Subtype: 'Form', BBox: viewOf(revision, page).mediaBox, Resources: resources };
  const wrapper = stream(entries, packSyntax('/P <</MCID 0>> BDC /Drawn Do EMC'));
  const ref = revision.add(wrapper);
  const paragraph = structure.element('P', { K: dict({ Type: 'MCR', Pg: page.ref, Stm: ref, MCID: 0 }) });
  assign(wrapper, { StructParents: structure.keyFor([paragraph.ref]) });
  return ref;
}

/** Gives a new annotation its tag, in a tagged file. */
export function tagAnnotation(revision: Revision, page: Page, ref: PdfRef, parent?: Element): void {
  const structure = Structure.of(revision);
  if (!structure) return;
  const annotation = revision.resolve(ref) as PdfDict;
  const type = annotation.getName('Subtype')?.value === 'Link' ? 'Link' : 'Annot';
  const element = structure.element(type, { Pg: page.ref, K: dict({ Type: 'OBJR', Obj: ref }) }, parent);
  assign(annotation, { StructParent: structure.keyFor(element.ref) });
  assign(revision.touch(page.dict), { Tabs: 'S' });
}
