import { pageAt } from '../document/pages.js';
import type { Revision } from '../document/revision.js';
import { stateBlending } from './colours.js';
import { inventory } from './inventory.js';
import { partThreeLevel } from './part-three-level.js';
import { describeAttachments, dropGlyphLists, stateResources } from './part-three-needs.js';
import { type Archival, CLAIMING_KEYS, type Level, statedClaims } from './stated-claims.js';

/**
 * Leaves a file claiming only what stays true once we have drawn on it and attached to it. PDF/A becomes part 3, which
 * allows transparency and attachments. Every other claim goes: PDF/UA, for one, wants each mark in its place in the
 * reading order, and only a person can tell where that is.
 *
 * Call it before drawing, and never on a file that is already signed.
 */
export function settleClaims(revision: Revision): void {
  const { pdf, resolve } = revision;
  const information = pdf.context.info.trailer.getDict('Info', resolve);
  for (const key of CLAIMING_KEYS) if (information?.has(key)) revision.touch(information).delete(key);
  const stated = statedClaims(pdf.getCatalog(), resolve);
  if (!stated) return;
  const level = stated.archival && moveToPartThree(revision, stated.archival);
  const metadata = stated.restated(level);
  if (metadata) revision.editCatalog().set('Metadata', revision.add(metadata));
  else revision.editCatalog().delete('Metadata');
}

function moveToPartThree(revision: Revision, claim: Archival): Level | undefined {
  try {
    const pages = Array.from({ length: revision.pdf.getPageCount() }, (_, index) => pageAt(revision, index + 1));
    const found = inventory(revision);
    const dicts = found.map(({ dict }) => dict);
    const level = partThreeLevel(revision, claim, pages, dicts);
    if (!level) return undefined;
    if (claim.part === 1) dropGlyphLists(found);
    describeAttachments(revision, found);
    stateResources(revision, pages, found);
    stateBlending(revision, pages);
    return level;
  } catch {
    // A file with an object that can't be read is not PDF/A, and must still be certified.
    return undefined;
  }
}
