import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { init } from '@embedpdf/pdfium';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { type Picture, renderPages } from './pdf-judges.js';

const withoutAlpha = (rgba: Uint8Array | Uint8ClampedArray) => Buffer.from(rgba.filter((_, at) => at % 4 < 3));

async function inPoppler(pdf: Uint8Array, printing: boolean): Promise<Picture> {
  const printed = printing ? execFileSync('pdftocairo', ['-pdf', '-l', '1', '-', '-'], { input: pdf }) : pdf;
  return (await renderPages(printed, { last: 1 }))[0];
}

const [ANNOTATIONS, RGB_ORDER, PRINTING] = [0x01, 0x10, 0x800];
const wasmBinary = await readFile(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm'));
const pdfium = await init({ wasmBinary });
pdfium.PDFiumExt_Init();

async function inPdfium(pdf: Uint8Array, printing: boolean): Promise<Picture> {
  const bytes = pdfium.pdfium.wasmExports.malloc(pdf.length);
  pdfium.pdfium.HEAPU8.set(pdf, bytes);
  const document = pdfium.FPDF_LoadMemDocument(bytes, pdf.length, '');
  const form = pdfium.PDFiumExt_InitFormFillEnvironment(document, pdfium.PDFiumExt_OpenFormFillInfo());
  const page = pdfium.FPDF_LoadPage(document, 0);
  pdfium.FORM_OnAfterLoadPage(page, form);
  const [width, height] = [pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)].map(Math.round);
  const bitmap = pdfium.FPDFBitmap_Create(width, height, 0);
  pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
  const drawing = [bitmap, page, 0, 0, width, height, 0, ANNOTATIONS | RGB_ORDER | (printing ? PRINTING : 0)];
  pdfium.FPDF_RenderPageBitmap(...drawing);
  // Fields are a layer of their own, painted last.
  pdfium.FPDF_FFLDraw(form, ...drawing);
  const start = pdfium.FPDFBitmap_GetBuffer(bitmap);
  return { width, height, rgb: withoutAlpha(pdfium.pdfium.HEAPU8.subarray(start, start + width * height * 4)) };
}

async function inPdfJs(pdf: Uint8Array, printing: boolean): Promise<Picture> {
  const document = await getDocument({ data: new Uint8Array(pdf), verbosity: 0 }).promise;
  const page = await document.getPage(1);
  const viewport = page.getViewport({ scale: 1 });
  const { canvas, context } = document.canvasFactory.create(viewport.width, viewport.height);
  await page.render({ canvas, viewport, intent: printing ? 'print' : 'display' }).promise;
  const { width, height, data } = context.getImageData(0, 0, canvas.width, canvas.height);
  await document.destroy();
  return { width, height, rgb: withoutAlpha(data) };
}

/** The first page, at a pixel a point, as each of three engines shows it and prints it. */
export async function inEveryViewer(pdf: Uint8Array): Promise<Map<string, Picture>> {
  const pictures = new Map<string, Picture>();
  for (const [name, render] of Object.entries({ poppler: inPoppler, PDFium: inPdfium, 'pdf.js': inPdfJs })) {
    pictures.set(`${name} on screen`, await render(pdf, false));
    pictures.set(`${name} in print`, await render(pdf, true));
  }
  return pictures;
}
