// The only module that imports PDF.js. It is loaded on demand, so it stays out of each page's own script.
import {
  GlobalWorkerOptions,
  getDocument,
  type PDFDocumentLoadingTask,
  type PDFPageProxy,
  TextLayer,
  version,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';

GlobalWorkerOptions.workerSrc = workerUrl;

/** Phones refuse, or run out of memory on, canvases much larger than this. */
const MAX_CANVAS_PIXELS = 12_000_000;

export function openPdf(url: string): PDFDocumentLoadingTask {
  const assets = new URL(`${import.meta.env.BASE_URL}pdfjs-${version}/`, location.href);
  return getDocument({
    // The page's policy lets nothing fetch a `data:` address.
    ...(url.startsWith('data:') ? { data: atob(url.slice(url.indexOf(',') + 1)) } : { url }),
    cMapUrl: `${assets}cmaps/`,
    iccUrl: `${assets}iccs/`,
    standardFontDataUrl: `${assets}standard_fonts/`,
    wasmUrl: `${assets}wasm/`,
    isEvalSupported: false,
    // Together these fetch only the ranges that the pages on screen need.
    disableAutoFetch: true,
    disableStream: true,
    rangeChunkSize: 256 * 1024,
  });
}

export async function drawPage(page: PDFPageProxy, cssWidth: number, signal: AbortSignal): Promise<HTMLCanvasElement> {
  const { width, height } = page.getViewport({ scale: 1 });
  const scale = Math.min((cssWidth * devicePixelRatio) / width, Math.sqrt(MAX_CANVAS_PIXELS / (width * height)));
  const viewport = page.getViewport({ scale });
  const canvas = document.createElement('canvas');
  canvas.width = Math.round(viewport.width);
  canvas.height = Math.round(viewport.height);
  const task = page.render({ canvas, viewport });
  signal.addEventListener('abort', () => task.cancel());
  await task.promise;
  return canvas;
}

/** Its size follows the `--total-scale-factor` of an ancestor, so zooming needs no new layer. */
export async function layOutText(page: PDFPageProxy): Promise<HTMLElement> {
  const container = document.createElement('div');
  container.className = 'pdf-text';
  const viewport = page.getViewport({ scale: 1 });
  await new TextLayer({ container, viewport, textContentSource: page.streamTextContent() }).render();
  return container;
}
