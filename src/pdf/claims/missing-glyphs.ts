// Part 3 forbids showing .notdef, the glyph that a font gives for a character that it lacks. Part 1 allows it where
// the text asks for that very glyph, or is invisible. Any other glyph of a true part 1 file is in its font.
import { PDF, PdfDict, PdfStream } from '@libpdf/core';
import iconv from 'iconv-lite';
import type { Page } from '../document/pages.js';
import type { Revision } from '../document/revision.js';
import { bufferOf, dictsIn, listOf, type Resolve } from '../document/values.js';
import { decode } from '../intake/read/inflation.js';
import { type Shown, shownText } from './shown-text.js';

const CODE_PAGES: Record<string, string> = { WinAnsiEncoding: 'windows-1252', MacRomanEncoding: 'macintosh' };
/** Characters that the Windows and Mac code pages have, but that the PDF encodings of the same names lack. */
const UNENCODED = /[\p{Cc}\p{Co}\ufffd≠∞≤≥∂∑∏π∫Ω\u2126√≈∆◊]/u;
/** Where a symbolic TrueType font keeps its codes. */
const SYMBOLS = 0xf000;

/** Also true when we cannot tell whether .notdef is shown. */
export function mayShowMissingGlyph(revision: Revision, pages: Page[], dicts: PdfDict[]): boolean {
  const { resolve } = revision;
  return [...shownText(revision, pages, dicts)].some(([font, shown]) => {
    const hasAll = font?.has('DescendantFonts') ? compositeHasAll : simpleHasAll;
    return !font || !hasAll(font, shown, resolve);
  });
}

function dataOf(holder: PdfDict | undefined, key: string, resolve: Resolve): Buffer | undefined {
  const stream = holder?.get(key, resolve);
  return stream instanceof PdfStream ? bufferOf(decode(stream, resolve)) : undefined;
}

const programOf = (file: Buffer): ReturnType<PDF['embedFont']>['program'] => PDF.create().embedFont(file).program;

function compositeHasAll(font: PdfDict, { all, invisible }: Shown, resolve: Resolve): boolean {
  if (!font.getName('Encoding', resolve)?.value.startsWith('Identity-')) return false;
  const [descendant] = dictsIn(font.get('DescendantFonts', resolve), resolve);
  const map = dataOf(descendant, 'CIDToGIDMap', resolve);
  const glyphOf = (code: number): number => (map ? (map[2 * code] ?? 0) * 256 + (map[2 * code + 1] ?? 0) : code);
  if ([...all].some((code) => code === 0 || glyphOf(code) === 0)) return false;
  if (invisible.size === 0) return true;
  const descriptor = descendant?.getDict('FontDescriptor', resolve);
  const trueType = dataOf(descriptor, 'FontFile2', resolve);
  if (!trueType) return !descriptor?.has('FontFile3');
  const { numGlyphs } = programOf(trueType);
  return [...invisible].every((code) => glyphOf(code) < numGlyphs);
}

function simpleHasAll(font: PdfDict, { all, invisible }: Shown, resolve: Resolve): boolean {
  const encoding = font.get('Encoding', resolve);
  const base = encoding instanceof PdfDict ? encoding.get('BaseEncoding', resolve) : encoding;
  const codePage = base?.type === 'name' ? CODE_PAGES[base.value] : undefined;
  const names = differencesIn(encoding instanceof PdfDict ? encoding : undefined, resolve);
  const descriptor = font.getDict('FontDescriptor', resolve);
  const [type1, trueType, compact] = ['', '2', '3'].map((kind) => dataOf(descriptor, `FontFile${kind}`, resolve));
  if ([...all].some((code) => names.get(code) === '.notdef')) return false;
  if (invisible.size > 0 && (type1 || compact)) return false;
  const unnamed = [...all].filter((code) => !names.has(code));
  if (unnamed.length === 0) return true;

  if (codePage) {
    const characterOf = (code: number): string => iconv.decode(Buffer.of(code), codePage);
    if (unnamed.some((code) => UNENCODED.test(characterOf(code)))) return false;
    const program = trueType && invisible.size > 0 && programOf(trueType);
    return !program || [...invisible].every((code) => program.hasGlyph(characterOf(code).charCodeAt(0)));
  }
  // The rest follow the font's own encoding.
  const file = trueType ?? compact;
  if (file) {
    const program = programOf(file);
    return unnamed.every((code) => code > 0 && (program.hasGlyph(code) || program.hasGlyph(SYMBOLS + code)));
  }
  const listed = [...(type1?.toString('latin1').matchAll(/\bdup\s+(\d+)\s*\/(?!\.notdef)/g) ?? [])];
  const encoded = new Set(listed.map(([, code]) => Number(code)));
  return unnamed.every((code) => (encoded.size > 0 ? encoded.has(code) : !font.has('CharProcs') && isAscii(code)));
}

const isAscii = (code: number): boolean => code >= 32 && code < 127;

function differencesIn(encoding: PdfDict | undefined, resolve: Resolve): Map<number, string> {
  const names = new Map<number, string>();
  let code = 0;
  for (const item of listOf(encoding?.get('Differences', resolve), resolve)) {
    if (item?.type === 'number') code = item.value;
    else if (item?.type === 'name') names.set(code++, item.value);
  }
  return names;
}
