import type { Signer } from '../envelopes/envelope.js';
import { Refusal } from '../errors.js';
import type { FieldSpec, Place } from './fields.js';
import { inkUnder } from './page-ink.js';
import { overlap, type PageLayout } from './placement.js';

// In thousandths of the page, so that the fractions come out round.
const COLUMN_LEFTS = [80, 540];
const ROWS = 9;
const LOWEST_TOP = 870;
const ROW_STEP = 100;
export const SLOTS_PER_PAGE = COLUMN_LEFTS.length * ROWS;

/** From the bottom left, left then right, upwards. */
function slotsOn(page: number): Place[] {
  return Array.from({ length: SLOTS_PER_PAGE }, (_, index) => ({
    page,
    x: (COLUMN_LEFTS[index % COLUMN_LEFTS.length] ?? 0) / 1000,
    y: (LOWEST_TOP - Math.floor(index / COLUMN_LEFTS.length) * ROW_STEP) / 1000,
    width: 0.38,
    height: 0.08,
  }));
}

/**
 * The first `count` slots, or all that there are: page by page from the last, and on each the blank ones and then those
 * that cover least. Those under an earlier signature's stamp come after every other.
 */
export function bestSlots(count: number, pages: number, { ink, stamps }: Pick<PageLayout, 'ink' | 'stamps'>): Place[] {
  const [free, stamped]: [Place[], Place[]] = [[], []];
  for (let page = pages; page > 0 && free.length < count; page--) {
    const shown = ink.get(page);
    const measured = slotsOn(page).map((slot) => ({ slot, covered: shown ? inkUnder(slot, shown) : 0 }));
    for (const { slot } of measured.sort((a, b) => a.covered - b.covered)) {
      (stamps.some((stamp) => overlap(stamp, slot)) ? stamped : free).push(slot);
    }
  }
  return [...free, ...stamped].slice(0, count);
}

/** One signature each, in the order of the slots, with a party who pre-signs last. */
export function defaultGrid(signers: Pick<Signer, 'id' | 'preSignedBy'>[], slots: Place[]): FieldSpec[] {
  if (signers.length > slots.length) {
    const message = `The document has room for ${slots.length} signatures, and there are ${signers.length}. Place the fields yourself, or add pages.`;
    const meta = { available_slots: slots.length };
    throw new Refusal('too_many_signers_for_pages', message, { param: 'signers', meta });
  }
  const preSignedLast = signers.toSorted((a, b) => Number(Boolean(a.preSignedBy)) - Number(Boolean(b.preSignedBy)));
  return preSignedLast.map((signer, index) => ({
    ...(slots[index] as Place),
    signerId: signer.id,
    type: 'signature',
    required: true,
    label: null,
  }));
}
