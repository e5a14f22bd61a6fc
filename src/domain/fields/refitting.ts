import type { Place } from './fields.js';
import { overlap } from './placement.js';

/** One file of a document giving way to another. */
export interface Replacement {
  /** The pages of the files before it. */
  before: number;
  oldPages: number;
  newPages: number;
}

export interface Refitted<Placed> {
  /** On their new pages. */
  kept: Placed[];
  /** Those of `kept` that followed the last page. This list and the next have the pages that they were on. */
  moved: Placed[];
  lost: Placed[];
}

/**
 * Each stays on its page of the file, and is lost if the new file has no such page. Signatures are usually on the last
 * page, so what was there goes to the new last page, unless it would cover something that stays there.
 */
export function refit<Placed extends Place>(
  all: Placed[],
  { before, oldPages, newPages }: Replacement,
): Refitted<Placed> {
  const [oldLast, newLast] = [before + oldPages, before + newPages];
  const staying = all.filter(({ page }) => page < oldLast);
  const result: Refitted<Placed> = { kept: [], moved: [], lost: [] };
  for (const placed of all) {
    const there = placed.page < oldLast ? placed : { ...placed, page: placed.page - oldLast + newLast };
    const follows = placed.page === oldLast && newLast !== oldLast;
    const fits = follows
      ? !staying.some((other) => overlap(other, there))
      : placed.page >= oldLast || placed.page <= newLast;
    if (fits) result.kept.push(there);
    else result.lost.push(placed);
    if (fits && follows) result.moved.push(placed);
  }
  return result;
}
