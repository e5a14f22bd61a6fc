import { execFileSync } from 'node:child_process';

const poppler = (pdf: Uint8Array, ...options: string[]) =>
  execFileSync('pdftotext', [...options, '-', '-'], { input: pdf, encoding: 'utf8' });

/** Each page's lines in reading order, without the marks that poppler puts around right-to-left text. */
export function searchableText(pdf: Uint8Array): string[] {
  const pages = poppler(pdf).split('\f').slice(0, -1);
  return pages.map((page) =>
    page
      .replace(/[\u202a-\u202c]/g, '')
      .replace(/\n+/g, '\n')
      .trim(),
  );
}

const NOTO_SANS_LINE = 1.362;

/** The size of each line of Noto Sans on the first page, from the top, in points. */
export function textSizes(pdf: Uint8Array): number[] {
  const lines = poppler(pdf, '-l', '1', '-bbox-layout').matchAll(/<line .*yMin="(.+?)".*yMax="(.+?)"/g);
  return [...lines].map(([, top, bottom]) => Number(((Number(bottom) - Number(top)) / NOTO_SANS_LINE).toFixed(2)));
}
