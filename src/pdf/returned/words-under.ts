import { hasArea, inset, intersection, type PageView, type Rectangle, spanning } from '../document/geometry.js';
import { charactersOf, viewTransform } from '../placement/letters.js';
import type { Engine, OpenPage } from '../placement/pdfium.js';
import { hasBlot, inkOf, paperOf, placesIn, withoutRules } from './dots.js';
import { onPage, sightOf } from './sight.js';

interface Spot {
  page: number;
  view: PageView;
  /** In points of the page as shown. */
  area: Rectangle;
}

/** In points: no stroke of a letter is this long. */
const RULE_LENGTH = 24;
/** In points: the paper's shade is judged this far around a stamp, since a page may have panels and shadows. */
const SURROUNDINGS = 12;
/** In points: what is lower is dust or a dash. */
const LETTER_HEIGHT = 2.5;
/** Words under a stamp still show while this share of their ink is left, and of the paper between their strokes. */
const INK_LEFT = 0.98;
const PAPER_LEFT = 0.5;
const TYPED_RULE = /(?:[_.\-=] ?){4,}/g;

/** Whether the area has words, typed or scanned. Given `after`, only those that its stamp makes unreadable count. */
export function wordsUnder(
  engine: Engine,
  files: { before: Uint8Array; after: Uint8Array | null },
  spot: Spot,
): boolean {
  const { view } = spot;
  const { scale, width, inDots, picture } = sightOf(view);
  const area = inDots(spot.area);
  if (!hasArea(area)) return false;
  const { shades, letters, rules } = onPage(engine, files.before, spot.page, (open) => ({
    shades: picture(open),
    ...characterBoxes(open, view),
  }));
  const paper = paperOf(shades, inDots(inset(spot.area, -SURROUNDINGS)));
  const ink = withoutRules(inkOf(shades, paper), RULE_LENGTH * scale);
  for (const [left, top, right, bottom] of rules.map(inDots)) {
    for (const at of placesIn(ink, intersection(area, [left - 1, top - 1, right + 1, bottom + 1]))) ink.dots[at] = 0;
  }
  const inked = (box: Rectangle): number[] => placesIn(ink, box).filter((at) => ink.dots[at]);
  const covered = letters.map((box) => intersection(area, inDots(box))).filter((box) => inked(box).length > 0);
  if (covered.length === 0 && !hasBlot(ink, area, LETTER_HEIGHT * scale)) return false;
  if (!files.after) return true;
  const now = inkOf(onPage(engine, files.after, spot.page, picture), paper);
  const share = (places: number[], value: number): number =>
    places.length === 0 ? 1 : places.filter((at) => now.dots[at] === value).length / places.length;
  const strokes = inked(area);
  const between = strokes
    .flatMap((at) => [at - 2, at + 2, at - 2 * width, at + 2 * width])
    .filter((at) => !ink.dots[at]);
  return [strokes, ...covered.map(inked)].some((each) => share(each, 1) < INK_LEFT) || share(between, 0) < PAPER_LEFT;
}

/** The boxes of the page's characters. A row of underscores or dots is a ruled line. */
function characterBoxes(open: OpenPage, view: PageView): { letters: Rectangle[]; rules: Rectangle[] } {
  const { lib, text, scratch } = open;
  const toView = viewTransform(view);
  const line = charactersOf(open)
    .map((character) => character[0] ?? ' ')
    .join('');
  const ruled = line.replace(TYPED_RULE, (rule) => '\0'.repeat(rule.length));
  const boxes = { letters: [] as Rectangle[], rules: [] as Rectangle[] };
  for (let at = 0; at < line.length; at++) {
    if (line[at] === ' ' || !lib.FPDFText_GetCharBox(text, at, scratch, scratch + 8, scratch + 16, scratch + 24))
      continue;
    const [left = 0, right = 0, bottom = 0, top = 0] = lib.pdfium.HEAPF64.subarray(scratch / 8, scratch / 8 + 4);
    boxes[ruled[at] === '\0' ? 'rules' : 'letters'].push(spanning([...toView(left, bottom), ...toView(right, top)]));
  }
  return boxes;
}
