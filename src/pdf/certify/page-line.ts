import { type PageView, rectangleOf, viewOf } from '../document/geometry.js';
import { assign } from '../document/objects.js';
import type { Page } from '../document/pages.js';
import type { Revision } from '../document/revision.js';
import { Canvas } from '../draw/canvas.js';
import type { Resources } from '../draw/resources.js';
import { shorten, type TextStyle, widthOf } from '../draw/text.js';
import type { Drawing } from './stamp.js';
import type { PageLine } from './types.js';

// As shares of the page's shorter side. On A4 the band is 12 points deep, and margin initials keep out of it.
const BAND = 0.02;
const USUAL_SIZE = 0.0101;
const LARGEST_SIZE = 0.014;
/** In points. A small page keeps this size for as long as its band allows. */
const LEGIBLE_SIZE = 6;
// In font sizes.
const ASCENT = 0.85;
const HEIGHT = 1.15;
/** Reads on white paper and on a black page. */
const GREY = '#6e6e6e';
/** How many lines a page has, since a certified file may be sent again as part of another contract. */
const LINES_ON_PAGE = 'ChancelaLines';

/** Gives a function that draws a page's line. Pages of one shape share the part that names no page. */
export function pageLiner(
  revision: Revision,
  resources: Resources,
  line: PageLine,
): (page: Page, number: number) => Drawing[] {
  const unit: TextStyle = { face: 'regular', size: 1, colour: GREY };
  const printable = (words: string): string => shorten(words, unit, Number.POSITIVE_INFINITY);
  const pages = revision.pdf.getPageCount();
  const labelOf = (number: number): string =>
    printable(line.pageLabel.replace('{page}', String(number)).replace('{pages}', String(pages)));
  const common = printable(line.text);
  const commonLength = widthOf(common, unit);
  const length = commonLength + widthOf(labelOf(pages), unit);
  const shared = new Map<string, Drawing>();

  function draw(view: PageView, earlierLines: number, words: string, offset: number): Drawing {
    const short = Math.min(view.width, view.height);
    const wanted = Math.max(USUAL_SIZE * short, Math.min(LEGIBLE_SIZE, LARGEST_SIZE * short));
    const size = Math.min(wanted, (view.width - 2 * BAND * short) / length);
    const style = { ...unit, size };
    const height = HEIGHT * size;
    // The first goes along the foot, the second along the head, and later ones inside those.
    const depth = BAND * short + Math.floor(earlierLines / 2) * height;
    const y = earlierLines % 2 === 0 ? view.height - depth : depth - height;
    const x = (view.width - length * size) / 2 + offset * size;
    const canvas = new Canvas(resources, view.matrix);
    canvas.text(words, x, y + ASCENT * size, style);
    const rectangle = rectangleOf(view.matrix, { x, y, width: widthOf(words, style), height });
    return { content: canvas.pack(), rectangle };
  }

  return (page, number) => {
    const view = viewOf(revision, page);
    const stated = page.dict.getNumber(LINES_ON_PAGE)?.value ?? 0;
    const earlierLines = [1, 2, 3, 4, 5].includes(stated) ? stated : 0;
    assign(revision.touch(page.dict), { [LINES_ON_PAGE]: earlierLines + 1 });
    const shape = JSON.stringify([view, earlierLines]);
    const start = shared.get(shape) ?? draw(view, earlierLines, common, 0);
    shared.set(shape, start);
    return [start, draw(view, earlierLines, labelOf(number), commonLength)];
  };
}
