// PDF/A-1 allows a few things that part 3 forbids, and that can't be taken out without changing the document.
import { type PdfDict, type PdfName, PdfStream } from '@libpdf/core';
import { lineage, type Page } from '../document/pages.js';
import type { Revision } from '../document/revision.js';
import { bufferOf, dictsIn, isNotUnicode, numbersIn } from '../document/values.js';
import { decode } from '../intake/read/inflation.js';
import { hasForbiddenInks } from './inks.js';
import { mayShowMissingGlyph } from './missing-glyphs.js';
import type { Archival, Level } from './stated-claims.js';

const BOXES = ['MediaBox', 'CropBox', 'BleedBox', 'TrimBox', 'ArtBox'];
const SIDE = { least: 3, most: 14_400 };
const FLAGS = { printed: 4, hiding: 1 | 2 | 32 | 256 };
const LONGEST_STRING = 32_767;
const STANDARD_TAG =
  /^(Document|Part|Art|Sect|Div|BlockQuote|Caption|TOCI?|Index|NonStruct|Private|P|H[1-6]?|LI?|Lbl|LBody|Table|T[RHD]|THead|TBody|TFoot|Span|Quote|Note|Reference|BibEntry|Code|Link|Annot|Ruby|R[BTP]|Warichu|W[TP]|Figure|Formula|Form)$/;

/** The level of PDF/A-3 that a file still has, given that its own claim was true. */
export function partThreeLevel(
  revision: Revision,
  claim: Archival,
  pages: Page[],
  dicts: PdfDict[],
): Level | undefined {
  if (Number(revision.pdf.version) >= 2 || pages.some((page) => isUnfitPage(revision, page))) return undefined;
  if (claim.part > 1) return claim.level;
  if (dicts.some((each) => hasForbiddenEntry(revision, each))) return undefined;
  if (renamedTags(revision).some(isNotUnicode)) return undefined;
  if (hasForbiddenInks(dicts, revision.resolve) || mayShowMissingGlyph(revision, pages, dicts)) return undefined;
  if (claim.level !== 'A') return 'B';
  const characters = dicts.flatMap((each) => mappedCharacters(revision, each));
  if (characters.some((each) => /[\0\ufeff\ufffe]/.test(each))) return 'B';
  const renamesStandardTags = renamedTags(revision).some(({ value }) => STANDARD_TAG.test(value));
  return characters.some((each) => /\p{Co}/u.test(each)) || renamesStandardTags ? 'U' : 'A';
}

function sidesOf(revision: Revision, holder: PdfDict, key: string): number[] {
  const corners = numbersIn(holder.get(key, revision.resolve), revision.resolve);
  const [left = 0, bottom = 0, right = 0, top = 0] = corners;
  return corners.length === 0 ? [] : [Math.abs(right - left), Math.abs(top - bottom)];
}

function isUnfitPage(revision: Revision, page: Page): boolean {
  const { resolve } = revision;
  const sides = BOXES.flatMap((key) => {
    const holder = lineage(revision, page).find((node) => node.has(key));
    return holder ? sidesOf(revision, holder, key) : [];
  });
  return (
    sides.some((side) => side < SIDE.least || side > SIDE.most) ||
    page.dict.has('AA') ||
    page.dict.has('PresSteps') ||
    dictsIn(page.dict.get('Annots', resolve), resolve).some((annotation) => isUnfitAnnotation(revision, annotation))
  );
}

/** Each must print, and carry its own appearance. */
function isUnfitAnnotation(revision: Revision, annotation: PdfDict): boolean {
  const kind = annotation.getName('Subtype', revision.resolve)?.value;
  if (kind === 'Popup') return false;
  const flags = annotation.getNumber('F', revision.resolve)?.value ?? 0;
  if ((flags & (FLAGS.printed | FLAGS.hiding)) !== FLAGS.printed) return true;
  return kind !== 'Link' && !annotation.has('AP') && sidesOf(revision, annotation, 'Rect').some(Boolean);
}

function hasForbiddenEntry(revision: Revision, holder: PdfDict): boolean {
  const { resolve } = revision;
  const halftone = holder.getNumber('HalftoneType', resolve)?.value ?? 1;
  return (
    ['HTP', 'HalftoneName', 'AlternatePresentations', 'Requirements'].some((key) => holder.has(key)) ||
    isNotUnicode(holder.get('BaseFont', resolve)) ||
    (halftone !== 1 && halftone !== 5) ||
    [...holder].some(([, value]) => value.type === 'string' && value.bytes.length > LONGEST_STRING)
  );
}

/** What a font's glyphs stand for. Of a range, the first. */
function mappedCharacters({ resolve }: Revision, font: PdfDict): string[] {
  const map = font.get('ToUnicode', resolve);
  if (!(map instanceof PdfStream)) return [];
  const sections = bufferOf(decode(map, resolve)).toString('latin1').split('beginbf').slice(1);
  return sections.flatMap((section) => {
    const width = section.startsWith('range') ? 3 : 2;
    const operands = section.split('endbf', 1)[0]?.match(/<[^<>]*>|\[[^[\]]*\]/g) ?? [];
    const targets = operands.filter((_, index) => index % width === width - 1).join('');
    return (targets.replace(/\s/g, '').match(/[\da-f]{4}/gi) ?? []).map((unit) =>
      String.fromCharCode(Number.parseInt(unit, 16)),
    );
  });
}

function renamedTags({ pdf, resolve }: Revision): PdfName[] {
  const roles = pdf.getCatalog().getDict('StructTreeRoot', resolve)?.getDict('RoleMap', resolve);
  return [...(roles?.keys() ?? [])];
}
