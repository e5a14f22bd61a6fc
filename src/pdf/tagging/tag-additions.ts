import type { PdfDict, PdfRef } from '@libpdf/core';
import { viewOf } from '../document/geometry.js';
import { assign, dict, packSyntax, stream } from '../document/objects.js';
import type { Page } from '../document/pages.js';
import type { Revision } from '../document/revision.js';
import { type Element, Structure } from './structure.js';

/** `content` is read aloud. An `artifact`, such as a watermark or a running line, is passed over. */
export type Reading = 'content' | 'artifact';

/** The form to paint on a page in place of `form`. In a tagged file it says how the form is to be read. */
export function tagForm(revision: Revision, page: Page, form: PdfRef, reading: Reading): PdfRef {
  const structure = Structure.of(revision);
  if (!structure) return form;
  const resources = dict({ XObject: dict({ Drawn: form }) });
  const entries = { Type: 'XObject', Subtype: 'Form', BBox: viewOf(revision, page).mediaBox, Resources: resources };
  const opening = reading === 'content' ? '/P <</MCID 0>> BDC' : '/Artifact BMC';
  const wrapper = stream(entries, packSyntax(`${opening} /Drawn Do EMC`));
  const ref = revision.add(wrapper);
  if (reading === 'content') {
    const paragraph = structure.element('P', { K: dict({ Type: 'MCR', Pg: page.ref, Stm: ref, MCID: 0 }) });
    assign(wrapper, { StructParents: structure.keyFor([paragraph.ref]) });
  }
  return ref;
}

const TAG_OF_ANNOTATION: Record<string, string> = { Link: 'Link', Widget: 'Form' };

/** Gives a new annotation its tag, in a tagged file. */
export function tagAnnotation(revision: Revision, page: Page, ref: PdfRef, parent?: Element): void {
  const structure = Structure.of(revision);
  if (!structure) return;
  const annotation = revision.resolve(ref) as PdfDict;
  const type = TAG_OF_ANNOTATION[annotation.getName('Subtype')?.value ?? ''] ?? 'Annot';
  const element = structure.element(type, { Pg: page.ref, K: dict({ Type: 'OBJR', Obj: ref }) }, parent);
  assign(annotation, { StructParent: structure.keyFor(element.ref) });
  assign(revision.touch(page.dict), { Tabs: 'S' });
}
