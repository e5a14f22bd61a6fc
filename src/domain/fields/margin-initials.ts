import type { Signer } from '../envelopes/envelope.js';
import type { FieldSpec } from './fields.js';
import { inkUnder } from './page-ink.js';
import { type Box, type PageLayout, type PageSize, rounded } from './placement.js';

/** In the order in which equally clear ones are taken. */
export const MARGINS = ['foot', 'right', 'left', 'head'] as const;
export type Margin = (typeof MARGINS)[number];

// As shares of the page's shorter side, so that initials have one size on a page that stands and one that lies.
const WIDEST = 0.085;
const NARROWEST = 0.05;
const AT_A_SIDE = 0.06;
const TALLEST = 0.044;
const SIDE_MARGIN = 0.07;
const SIDE_EDGE = 0.012;
/** Left for the line that certification writes along the page's edge. */
const PAGE_LINE = 0.02;
/** As a share of the page's height. It ends short of the default grid, and of a word processor's footer. */
const BAND = 0.05;
/** Of each cell, what is left clear between neighbours. */
const GAP = 0.08;

/** Side by side in the given margin, from the bottom right. Those that don't fit go in the other margins. */
function marginBoxes(count: number, page: PageSize, first: Margin): Box[] {
  const short = Math.min(page.width, page.height);
  const [across, down] = [short / page.width, short / page.height];
  const edge = PAGE_LINE * down;
  const height = Math.min(TALLEST * down, BAND - edge);
  const side = SIDE_EDGE * across;
  const span = 1 - 2 * SIDE_MARGIN * across;
  const inRow = Math.min(count, Math.floor(span / (NARROWEST * across)));
  const step = Math.min(WIDEST * across, span / inRow);
  const row = (y: number): Box[] =>
    Array.from({ length: inRow }, (_, at) => ({
      x: (1 + span) / 2 - (inRow - at) * step,
      y,
      width: step * (1 - GAP),
      height,
    }));

  const columnSpan = 1 - 2 * BAND;
  const inColumn = Math.min(count, Math.max(Math.floor(columnSpan / height), Math.ceil((count - 2 * inRow) / 2)));
  const rise = Math.min(height, columnSpan / inColumn);
  const width = AT_A_SIDE * across;
  const column = (x: number): Box[] =>
    Array.from({ length: inColumn }, (_, at) => ({
      x,
      y: 1 - BAND - (at + 1) * rise,
      width,
      height: rise * (1 - GAP),
    }));
  const boxes = { foot: row(1 - edge - height), right: column(1 - side - width), left: column(side), head: row(edge) };
  return [...new Set([first, ...MARGINS])].flatMap((margin) => boxes[margin]).slice(0, count);
}

/** The pages that speak for all the others. Sealing renders just these. */
const samplePages = (pages: number): number[] => [...new Set([1, Math.ceil(pages / 2), pages])];

/** Where so many initials would cover least. */
export function clearestMargin(count: number, { pages, ink }: Pick<PageLayout, 'pages' | 'ink'>): Margin {
  const coveredOn = (page: number, margin: Margin): number[] => {
    const [size, shown] = [pages[page - 1], ink.get(page)];
    return size && shown ? marginBoxes(count, size, margin).map((box) => inkUnder(box, shown)) : [];
  };
  const covered = MARGINS.map((margin) =>
    samplePages(pages.length)
      .flatMap((page) => coveredOn(page, margin))
      .reduce((sum, share) => sum + share, 0),
  );
  return MARGINS[covered.indexOf(Math.min(...covered))] ?? 'foot';
}

export function marginInitials(
  signers: Pick<Signer, 'id'>[],
  page: number,
  size: PageSize,
  margin: Margin,
): FieldSpec[] {
  const boxes = marginBoxes(signers.length, size, margin);
  return signers.map(({ id }, at) => {
    const { x, y, width, height } = boxes[at] as Box;
    const place = { page, x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height) };
    return { ...place, signerId: id, type: 'initials', required: true, label: null };
  });
}
