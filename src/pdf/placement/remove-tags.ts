// A tag's glyphs are taken out of the page's own operations, and nothing else is touched: a patch over it would
// show on a coloured page, and PDFium's own editing writes the whole page anew, with what it can't write left out.
import { type PdfDict, PdfString } from '@libpdf/core';
import type { PageView } from '../document/geometry.js';
import { assign, dict } from '../document/objects.js';
import { tooComplex } from '../intake/read/flaw.js';
import type { Upload } from '../intake/read/open-upload.js';
import { plainCopy, writeSealed } from '../intake/rewrite/rewrite.js';
import { indirect, writeFile } from '../intake/rewrite/write-file.js';
import {
  contentWith,
  type Drawing,
  drawingsOf,
  removeGlyph,
  type Show,
  showing,
  store,
  takeApart,
} from './drawn-text.js';
import { charactersOf, type Letter, lettersOf } from './letters.js';
import { type OpenPage, withPdfium } from './pdfium.js';
import { mayHoldTags, tagsAmong, withoutTags } from './tags.js';

/** PDFium reports a text that is drawn over itself only once, so removing each copy takes another round. */
const ROUNDS = 6;
/** A page's operations take megabytes while they are open to editing. */
const PAGES_AT_ONCE = 8;
/** Where a producer repeats a page's words: in bookmarks, links' tips and what a screen reader says. */
const ECHOES = ['Title', 'Contents', 'T', 'Alt', 'ActualText'];

/** What drew a letter of a tag: one glyph of an operation, or somewhere in it. */
interface Source {
  page: number;
  show: Show | undefined;
  glyph?: number;
}

interface TaggedPage {
  number: number;
  dict: PdfDict;
  view: PageView;
}

/** `views` has the pages that hold tags, by number. */
export async function removeTags(upload: Upload, views: Map<number, PageView>): Promise<Uint8Array> {
  const document = plainCopy(upload);
  const tagged = [...views].map(([number, view]) => ({ number, view, dict: document.pages[number - 1] as PdfDict }));
  while (tagged.length > 0) await removeFrom(tagged.splice(0, PAGES_AT_ONCE), upload.file.bytes.length);
  for (const holder of document.dicts) removeEchoes(holder);
  return writeSealed([upload], [document], []);
}

function removeEchoes(holder: PdfDict): void {
  for (const key of ECHOES) {
    const text = holder.getString(key)?.asString() ?? '';
    const left = withoutTags(text);
    if (left !== text) holder.set(key, PdfString.fromString(left.trim()));
  }
}

async function removeFrom(pages: TaggedPage[], fileSize: number): Promise<void> {
  const drawings = drawingsOf(pages.map(({ dict }) => dict));
  for (let round = 1; ; round++) {
    const sources = await trace(pages, drawings, fileSize);
    if (sources.length === 0) break;
    const stuck = sources.find(({ show }) => round > ROUNDS || !show || !takeApart(show));
    if (stuck) throw tooComplex(`has a tag on page ${stuck.page} that can't be removed. Type it in another font`);
    // Chromium often gives each glyph an operation of its own, which spares the closer look.
    const lone = sources.every(({ show }) => show?.pieces?.length === 1);
    for (const { show, glyph } of lone ? sources : await trace(pages, drawings, fileSize)) {
      if (show) removeGlyph(show, glyph ?? 0);
    }
  }
  for (const drawing of drawings) {
    store(drawing, contentWith(drawing, { before: () => '', apart: (_, pieces) => showing(pieces) }), 'packed');
  }
}

function fileOf(pages: TaggedPage[], fileSize: number): Uint8Array {
  const root = indirect(dict({ Type: 'Pages', Count: pages.length }));
  const kids = pages.map(({ dict: page }) => {
    const drawn = { MediaBox: page.get('MediaBox'), Resources: page.get('Resources'), Contents: page.get('Contents') };
    return indirect(dict({ Type: 'Page', Parent: root, ...drawn }));
  });
  const catalog = indirect(dict({ Type: 'Catalog', Pages: assign(root, { Kids: kids }) }));
  return writeFile('1.7', dict({ Root: catalog }), fileSize);
}

/** PDFium does not say which operation drew a letter, but tells its colour. So a copy gives each a colour of its own. */
async function trace(pages: TaggedPage[], drawings: Drawing[], fileSize: number): Promise<Source[]> {
  const byColour: Omit<Source, 'page'>[] = [];
  function colourFor(show: Show, glyph?: number): string {
    const colour = byColour.push({ show, glyph });
    return `\n${[16, 8, 0].map((shift) => (((colour >> shift) & 255) / 255).toFixed(5)).join(' ')} rg\n`;
  }
  for (const drawing of drawings) {
    const coloured = contentWith(drawing, {
      before: colourFor,
      apart: (show, pieces) => pieces.map((piece, at) => colourFor(show, at) + showing([piece])).join(''),
    });
    store(drawing, coloured, 'plain');
  }
  return withPdfium(fileOf(pages, fileSize), (withPage) =>
    pages.flatMap(({ number: page, view }, at) =>
      withPage(at + 1, (open) =>
        tagLetters(open, view).map((letter) => ({ page, show: undefined, ...byColour[colourOf(open, letter) - 1] })),
      ),
    ),
  );
}

function tagLetters(open: OpenPage, view: PageView): Letter[] {
  const characters = charactersOf(open);
  if (!mayHoldTags(characters)) return [];
  return tagsAmong(characters, (some) => lettersOf(open, some, view)).flatMap(({ letters }) => letters);
}

function colourOf({ lib, text, scratch }: OpenPage, { index }: Letter): number {
  lib.FPDFText_GetFillColor(text, index, scratch, scratch + 4, scratch + 8, scratch + 12);
  return lib.pdfium.HEAPU32.subarray(scratch / 4, scratch / 4 + 3).reduce((colour, part) => colour * 256 + part, 0);
}
