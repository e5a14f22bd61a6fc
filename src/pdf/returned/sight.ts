import { inset, intersection, type PageView, type Rectangle } from '../document/geometry.js';
import type { Engine, OpenPage } from '../placement/pdfium.js';
import { render } from '../placement/render.js';
import { drawFields } from '../second-reader/picture.js';
import { type Dots, placesIn } from './dots.js';

/** How a page is turned into a grey picture, with its fields. */
interface Sight {
  /** Dots a point. */
  scale: number;
  width: number;
  /** From points of the page as shown, and cut to the picture. */
  inDots(area: Rectangle): Rectangle;
  picture(open: OpenPage): Dots;
}

const DOTS_A_POINT = 2;
const MOST_DOTS = 6e6;
/** In dots, for a stamp's soft edge. */
const MARGIN = 2;

export function sightOf(view: PageView): Sight {
  const scale = Math.min(DOTS_A_POINT, Math.sqrt(MOST_DOTS / (view.width * view.height)));
  // PDFium pads each row to a multiple of four.
  const [width, height] = [Math.ceil((view.width * scale) / 4) * 4, Math.ceil(view.height * scale)];
  const [across, down] = [width / view.width, height / view.height];
  return {
    scale,
    width,
    inDots: ([left, top, right, bottom]) =>
      intersection(
        [Math.round(left * across), Math.round(top * down), Math.round(right * across), Math.round(bottom * down)],
        [0, 0, width, height],
      ),
    picture: (open) => ({
      width,
      dots: render(open, width, height, 'grey', (bitmap) => drawFields(open, bitmap, [width, height])),
    }),
  };
}

export function onPage<Result>(
  engine: Engine,
  file: Uint8Array,
  number: number,
  read: (open: OpenPage) => Result,
): Result {
  const { lib, scratch } = engine;
  const page = lib.FPDF_LoadPage(engine.open(file), number - 1);
  if (!page) throw new Error(`PDFium can't read page ${number}.`);
  const text = lib.FPDFText_LoadPage(page);
  const result = read({ lib, page, text, scratch });
  lib.FPDFText_ClosePage(text);
  lib.FPDF_ClosePage(page);
  return result;
}

/** Whether PDFium shows the page of both files alike, but for the areas. It may not read a stamp's box as we do. */
export function looksAlike(
  engine: Engine,
  files: Uint8Array[],
  page: number,
  view: PageView,
  areas: Rectangle[],
): boolean {
  const { scale, inDots, picture } = sightOf(view);
  const pictures = files.map((file) => onPage(engine, file, page, picture));
  for (const each of pictures) {
    for (const area of areas) for (const at of placesIn(each, inDots(inset(area, -MARGIN / scale)))) each.dots[at] = 0;
  }
  return pictures.every(({ dots }) => Buffer.compare(dots, pictures[0]?.dots ?? dots) === 0);
}
