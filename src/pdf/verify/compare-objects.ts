import { type PDF, PdfArray, PdfDict, type PdfObject, PdfRef, PdfStream, PdfString } from '@libpdf/core';
import type { Listings } from './listings.js';

export interface Pair {
  before: PdfObject | undefined;
  after: PdfObject | undefined;
  /** The part of the document that these objects belong to, in words. */
  place: string;
}

/** The pairs still to compare for one entry of a dictionary, or undefined to compare the entry as it is. */
export type EntryRule = (key: string, entry: Pair) => Pair[] | undefined;

export interface Comparison {
  earlier: PDF;
  later: PDF;
  listings: Listings;
  /** How far a number may move. */
  tolerance: number;
  /** What a dictionary of the earlier revision is called, where it starts a part of the document. */
  placeOf(before: PdfDict): string | undefined;
  ruleFor(before: PdfDict, after: PdfDict): EntryRule | undefined;
}

/** Whether the later reference leads to nothing in a viewer, although the library finds an object there. */
function isDangling(listings: Listings, { before, after }: Pair): boolean {
  if (!(after instanceof PdfRef)) return false;
  if (listings.has(after.objectNumber)) return listings.get(after.objectNumber) !== after.generation;
  return (
    after.generation !==
    (before instanceof PdfRef && before.objectNumber === after.objectNumber ? before.generation : 0)
  );
}

export function resolved(pdf: PDF, object: PdfObject | undefined): PdfObject | undefined {
  const value = object instanceof PdfRef ? pdf.getObject(object) : object;
  return value && value.type !== 'null' ? value : undefined;
}

function isSameValue(before: PdfObject | undefined, after: PdfObject | undefined, tolerance: number): boolean {
  if (!before || !after || before.type !== after.type) return before === after;
  if (before instanceof PdfString) return Buffer.compare(before.bytes, (after as PdfString).bytes) === 0;
  if (before instanceof PdfStream) return Buffer.compare(before.data, (after as PdfStream).data) === 0;
  if (before instanceof PdfArray) return before.length === (after as PdfArray).length;
  if (before instanceof PdfDict) return true;
  if (!('value' in before && 'value' in after)) return false;
  if (before.type === 'number') {
    // Some tools keep six digits of a fraction, however large it is.
    const scale = Number.isInteger(before.value) ? 1 : Math.max(1, Math.abs(before.value) / 10);
    return Math.abs(before.value - Number(after.value)) <= tolerance * scale;
  }
  return before.value === after.value;
}

function entriesOf(comparison: Comparison, before: PdfDict, after: PdfDict, place: string): Pair[] {
  const rule = comparison.ruleFor(before, after);
  const keys = new Set([...before.keys(), ...after.keys()].map((name) => name.value));
  return [...keys].flatMap((key) => {
    const entry = { before: before.get(key), after: after.get(key), place };
    return rule?.(key, entry) ?? [entry];
  });
}

/**
 * Walks two revisions side by side and names the places that differ. It follows references rather than comparing object
 * numbers, so it notices a reference that points somewhere else, or one that led nowhere before.
 */
export function placesThatDiffer(comparison: Comparison, start: Pair): Set<string> {
  const places = new Set<string>();
  const seen = new Map<PdfObject, Set<PdfObject>>();
  const queue = [start];
  for (const pair of queue) {
    const before = resolved(comparison.earlier, pair.before);
    const after = resolved(comparison.later, pair.after);
    const place = (before instanceof PdfDict && comparison.placeOf(before)) || pair.place;
    if (after && isDangling(comparison.listings, pair)) places.add(place);
    if (before && after && (before instanceof PdfDict || before instanceof PdfArray)) {
      if (seen.get(before)?.has(after)) continue;
      seen.set(before, (seen.get(before) ?? new Set()).add(after));
    }
    if (!isSameValue(before, after, comparison.tolerance)) places.add(place);
    else if (before instanceof PdfDict) {
      for (const entry of entriesOf(comparison, before, after as PdfDict, place)) queue.push(entry);
    } else if (before instanceof PdfArray) {
      for (const [index, item] of before.toArray().entries()) {
        queue.push({ before: item, after: (after as PdfArray).at(index), place });
      }
    }
  }
  return places;
}
