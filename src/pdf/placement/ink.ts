import type { Box } from '../draw/types.js';
import type { OpenPage } from './pdfium.js';
import { render } from './render.js';
import type { Ink, InkSearch } from './types.js';

/** Any page is squeezed into a square of this many dots. A scan's grain averages out, and small print still shows. */
const SIDE = 400;
/** The paper's shade is judged tile by tile, since a scan has shadows. */
const TILE = 16;
const DARKER_THAN_PAPER = 36;
/** Below this share of the page's usual shade, even a flat area is a picture or a fill. */
const NO_PAPER = 0.55;
/** A dot with fewer than this many of the 5 by 5 around it inked is dust. A hairline has just as many. */
const LEAST_COMPANY = 5;
/** How many more pages are read to make up for slots that earlier signatures take. */
const SPARE_PAGES = 2;

export function pagesToRender({ lastPages, sample }: InkSearch, pages: number, hasStamps: boolean): Set<number> {
  const count = Math.min(pages, lastPages + (lastPages > 0 && hasStamps ? SPARE_PAGES : 0));
  const last = Array.from({ length: count }, (_, back) => pages - back);
  return new Set([...last, ...(sample ? [1, Math.ceil(pages / 2), pages] : [])]);
}

/** Where a page shows anything but paper. `fields` count as full, since PDFium's picture leaves them out. */
export function inkOn(open: OpenPage, fields: Box[]): Ink {
  const dots = withoutDust(darkDots(render(open, SIDE, SIDE, 'grey')));
  const dotAt = (share: number): number => Math.max(0, Math.min(SIDE, Math.round(share * SIDE)));
  for (const { x, y, width, height } of fields) {
    for (let row = dotAt(y); row < dotAt(y + height); row++) {
      dots.fill(1, row * SIDE + dotAt(x), row * SIDE + dotAt(x + width));
    }
  }
  return { side: SIDE, dots };
}

function darkDots(shades: Uint8Array): Uint8Array {
  const across = SIDE / TILE;
  const tileOf = (start: number): number => Math.floor(start / (SIDE * TILE)) * across + (start % SIDE) / TILE;
  const papers = new Uint8Array(across * across);
  for (let start = 0; start < shades.length; start += TILE) {
    let paper = papers[tileOf(start)] ?? 0;
    for (let at = start; at < start + TILE; at++) paper = Math.max(paper, shades[at] ?? 0);
    papers[tileOf(start)] = paper;
  }
  const usual = papers.toSorted()[Math.floor(papers.length * 0.9)] ?? 0;
  const limits = papers.map((paper) => Math.max(paper - DARKER_THAN_PAPER, usual * NO_PAPER));
  const dark = new Uint8Array(shades.length);
  for (let start = 0; start < shades.length; start += TILE) {
    const limit = limits[tileOf(start)] ?? 0;
    for (let at = start; at < start + TILE; at++) if ((shades[at] ?? 0) < limit) dark[at] = 1;
  }
  return dark;
}

function withoutDust(dark: Uint8Array): Uint8Array {
  const kept = new Uint8Array(dark.length);
  for (let at = dark.indexOf(1); at >= 0; at = dark.indexOf(1, at + 1)) {
    let company = 0;
    for (let row = at - 2 * SIDE; row <= at + 2 * SIDE && company < LEAST_COMPANY; row += SIDE) {
      for (let near = row - 2; near <= row + 2; near++) company += dark[near] ?? 0;
    }
    kept[at] = Number(company >= LEAST_COMPANY);
  }
  return kept;
}
