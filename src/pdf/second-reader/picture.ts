import { bufferOf } from '../document/values.js';
import type { OpenPage } from '../placement/pdfium.js';
import { render, WHITE } from '../placement/render.js';
import { floatsAt } from './memory.js';
import { forEachField } from './page-facts.js';

/** About 50 dots an inch on A4, where a changed digit of 8 points moves several of them. */
const LONGER_SIDE = 600;
const NORMAL_LOOK = 0;
/** For the soft edge of a letter. */
const MARGIN = 2;

export type Patch = [left: number, top: number, width: number, height: number];

type Size = [width: number, height: number];

function sizeOf({ lib, page }: OpenPage): Size {
  const [width, height] = [lib.FPDF_GetPageWidthF(page), lib.FPDF_GetPageHeightF(page)];
  const dots = (points: number): number => Math.ceil((points * LONGER_SIDE) / Math.max(width, height)) || 1;
  return [dots(width), dots(height)];
}

/** The page in colour, with the patches left blank. */
export function pictureOf(open: OpenPage, patches: Patch[], withFields: boolean): Buffer {
  const dots = render(open, ...sizeOf(open), 'colour', (bitmap) => {
    if (withFields) drawFields(open, bitmap, sizeOf(open));
    for (const patch of patches) open.lib.FPDFBitmap_FillRect(bitmap, ...patch, WHITE);
  });
  return bufferOf(dots);
}

/** This build of PDFium leaves them out of a page. It turns and crops them itself, and is given only the scale. */
export function drawFields(open: OpenPage, bitmap: number, [width, height]: Size): void {
  const { lib, page, scratch } = open;
  const matrix = [width / lib.FPDF_GetPageWidthF(page), 0, 0, height / lib.FPDF_GetPageHeightF(page), 0, 0];
  lib.pdfium.HEAPF32.set(matrix, scratch / 4);
  forEachField(open, (field) => lib.EPDF_RenderAnnotBitmap(bitmap, page, field, NORMAL_LOOK, scratch, 0));
}

function dotAt(open: OpenPage, x: number, y: number): number[] {
  const { lib, page, scratch } = open;
  lib.FPDF_PageToDevice(page, 0, 0, ...sizeOf(open), 0, x, y, scratch, scratch + 4);
  return Array.from(lib.pdfium.HEAPU32.subarray(scratch / 4, scratch / 4 + 2), (word) => word | 0);
}

/** Where one character of the page is in its picture. */
export function patchOver(open: OpenPage, character: number): Patch {
  const { lib, text, scratch } = open;
  lib.FPDFText_GetLooseCharBox(text, character, scratch);
  const [left = 0, top = 0, right = 0, bottom = 0] = floatsAt(lib, scratch, 4);
  const [[x1 = 0, y1 = 0], [x2 = 0, y2 = 0]] = [dotAt(open, left, top), dotAt(open, right, bottom)];
  const [across, down] = [Math.abs(x2 - x1) + 2 * MARGIN, Math.abs(y2 - y1) + 2 * MARGIN];
  return [Math.min(x1, x2) - MARGIN, Math.min(y1, y2) - MARGIN, across, down];
}
