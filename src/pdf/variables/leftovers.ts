import { charactersOf } from '../placement/letters.js';
import { withPdfium } from '../placement/pdfium.js';

export interface Leftover {
  text: string;
  page: number;
}

const PLACEHOLDER = /\{\{[^{}]{1,120}\}\}/g;
/** Enough to show that the file was never filled. */
const MOST = 10;

/** Each `{{…}}` that the pages still show, where it first appears. */
export function findLeftovers({ file, pages }: { file: Uint8Array; pages: number }): Promise<Leftover[]> {
  return withPdfium(file, (withPage) => {
    const firstPages = new Map<string, number>();
    for (let page = 1; page <= pages && firstPages.size < MOST; page++) {
      const text = withPage(page, charactersOf).join('').replace(/\s+/g, ' ');
      for (const [found] of text.matchAll(PLACEHOLDER)) if (!firstPages.has(found)) firstPages.set(found, page);
    }
    return [...firstPages].slice(0, MOST).map(([text, page]) => ({ text, page }));
  });
}
