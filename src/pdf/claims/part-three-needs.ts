// What PDF/A-3 wants written out that earlier parts leave unsaid. None of it changes how a page looks.
import { PdfDict, type PdfObject, PdfRef, PdfStream } from '@libpdf/core';
import { assign, text } from '../document/objects.js';
import { lineage, type Page } from '../document/pages.js';
import type { Revision } from '../document/revision.js';
import { dictsIn } from '../document/values.js';
import type { Found } from './inventory.js';

const MEDIA_TYPE = /^[-\w+.]+\/[-\w+.]+$/;

/** Each attachment has a type, a Unicode name and a stated tie to the document. */
export function describeAttachments(revision: Revision, found: Found[]): void {
  const { resolve } = revision;
  const tied = new Set(found.flatMap(({ dict }) => dictsIn(dict.get('AF', resolve), resolve)));
  for (const { dict, edit, reference } of found) {
    const versions = dict.getDict('EF', resolve);
    if (!versions) continue;
    for (const key of versions.keys()) {
      const file = versions.get(key, resolve);
      if (!(file instanceof PdfStream) || MEDIA_TYPE.test(file.getName('Subtype', resolve)?.value ?? '')) continue;
      assign(revision.touch(file), { Subtype: 'application/octet-stream' });
    }
    const name = dict.get('UF') ?? dict.get('F') ?? text('attachment');
    for (const [key, value] of Object.entries({ F: name, UF: name, AFRelationship: 'Unspecified' })) {
      if (!dict.has(key)) assign(edit(), { [key]: value });
    }
    if (!tied.has(dict)) revision.editArray(revision.editCatalog(), 'AF').push(reference());
  }
}

/** Each page and form names its resources, and inherits none. */
export function stateResources(revision: Revision, pages: Page[], found: Found[]): void {
  const { resolve } = revision;
  const byDict = new Map(found.map((each) => [each.dict, each]));
  const shared = (resources: PdfDict): PdfObject => byDict.get(resources)?.reference() ?? resources;
  const visited = new Set<PdfDict>();
  for (const page of pages) {
    const [inherited] = lineage(revision, page).flatMap((node) => node.getDict('Resources', resolve) ?? []);
    if (!inherited) continue;
    if (!page.dict.has('Resources')) revision.touch(page.dict).set('Resources', shared(inherited));
    const pending = [inherited];
    for (const resources of pending) {
      if (visited.has(resources)) continue;
      visited.add(resources);
      for (const [, ref] of resources.getDict('XObject', resolve) ?? new PdfDict()) {
        const form = ref instanceof PdfRef && resolve(ref);
        if (!(form instanceof PdfStream) || form.getName('Subtype', resolve)?.value !== 'Form') continue;
        const own = form.getDict('Resources', resolve);
        if (own) pending.push(own);
        else revision.touch(form).set('Resources', resourcesFor(revision, resources, form));
      }
    }
  }
}

/** A form must not be among its own resources, so it gets only the images and forms that it names. */
function resourcesFor(revision: Revision, resources: PdfDict, form: PdfStream): PdfDict {
  const content = Buffer.from(form.getDecodedData()).toString('latin1');
  const named = new Set(Array.from(content.matchAll(/\/([^\s/]+)\s+Do\b/g), ([, name]) => name));
  const objects = [...(resources.getDict('XObject', revision.resolve) ?? [])].filter(([key]) => named.has(key.value));
  return assign(resources.clone(), { XObject: new PdfDict(objects) });
}

/** Part 1 wants a list of a subset's glyphs. Part 3 needs none, and holds one that is there to a stricter rule. */
export function dropGlyphLists(found: Found[]): void {
  for (const { dict, edit } of found) {
    for (const key of ['CIDSet', 'CharSet']) if (dict.has('FontName') && dict.has(key)) edit().delete(key);
  }
}
