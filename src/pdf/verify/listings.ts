import type { PDF } from '@libpdf/core';
import { memberFinder } from '../xref/object-streams.js';
import { FREE, objectHeaderAt, PACKED, type Row } from '../xref/rows.js';
import { readSections } from '../xref/sections.js';

/** By object number, the generation that a viewer finds. Null when it finds another object there, or none. */
export type Listings = Map<number, number | null>;

/**
 * What the updates after the first `since` bytes list. The library takes whatever lies where a row points.
 * Viewers drop such an object, so an update could blank a page for them and still compare as unchanged.
 */
export async function listingsSince(file: Buffer, pdf: PDF, since: number): Promise<Listings> {
  const added = ((await readSections(file)) ?? []).filter(({ offset }) => offset >= since - 1);
  const memberAt = memberFinder(pdf);
  function generationFound(row: Row): number | null {
    if (row.kind === FREE) return null;
    if (row.kind === PACKED) return memberAt(row) === row.number ? 0 : null;
    const header = objectHeaderAt(file, row.place);
    return header?.number === row.number && header.generation === row.detail ? row.detail : null;
  }
  const listings: Listings = new Map();
  for (const row of added.flatMap(({ rows, companion }) => rows.concat(companion?.rows ?? []))) {
    if (!listings.has(row.number)) listings.set(row.number, generationFound(row));
  }
  return listings;
}
