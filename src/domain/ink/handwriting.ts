// Chooses the strokes that make up the signature. In doubt a stroke stays: a stray line does less harm than a lost letter.
import type { Survey } from './paper.js';
import { type Box, brightnessOf, type Colour, heightOf, lengthOf, widthOf } from './picture.js';
import { findStrokes, type Stroke } from './strokes.js';

/** Darkness, out of 255. */
const FAINTEST_PEN = 28;
const DEEPEST_RULE_OR_SHADOW = 115;
/** As a share of the pen's darkness. Ruled lines, folds and print from the other side are paler. */
export const PALEST_PART = 0.28;

export interface Handwriting {
  surveyed: Survey;
  strokes: Stroke[];
  /** The one that sets the pen's darkness and the paper's colour. */
  main: Stroke;
  box: Box;
}

export function findHandwriting(surveyed: Survey): Handwriting | null {
  const penned = (faintest: number): Stroke[] =>
    findStrokes(surveyed, faintest)
      .filter((stroke) => mayBePenned(stroke, surveyed))
      .sort((one, other) => other.weight - one.weight);
  const leads = (stroke: Stroke): boolean => mayLead(stroke, surveyed);
  // The first look only learns how dark the pen is. The second parts its strokes from paler things that they cross.
  const first = penned(0).find(leads);
  if (!first) return null;
  const strokes = penned(PALEST_PART * first.depth);
  const main = strokes.find(leads);
  if (!main) return null;
  const alike = strokes.filter((stroke) => isLike(stroke, main, surveyed));
  return { surveyed, main, ...gather(main, alike) };
}

function mayBePenned(stroke: Stroke, surveyed: Survey): boolean {
  const isSheetEdge = stroke.isEdge && lengthOf(stroke.box) > 6 * surveyed.reach;
  if (isSheetEdge || stroke.depth < FAINTEST_PEN) return false;
  const isShadow = stroke.thickness > 0.6 * surveyed.reach;
  return stroke.depth > DEEPEST_RULE_OR_SHADOW || !(isShadow || isRule(stroke, surveyed, 0.5));
}

/** Neither a speck, nor a streak in a table that is darker and of another colour than the paper. */
function mayLead({ box, ground, isEdge }: Stroke, { reach, sheet, sheetColour }: Survey): boolean {
  const onTable = brightnessOf(...ground) < 0.7 * sheet && !isSameSurface(ground, sheetColour);
  return lengthOf(box) >= 0.7 * reach && !onTable && !isEdge;
}

/** A straight line that comes in at a border and crosses this share of the picture. */
function isRule({ straight, touchesBorder, box }: Stroke, { picture }: Survey, share: number): boolean {
  return straight && touchesBorder && lengthOf(box) >= share * Math.max(picture.width, picture.height);
}

/** Shade changes a surface's brightness, and hardly its hue. */
function isSameSurface(one: Colour, other: Colour): boolean {
  const warmthOf = ([red, green, blue]: Colour): number => (red - blue) / (red + green + blue + 1);
  return Math.abs(warmthOf(one) - warmthOf(other)) < 0.13;
}

/** By the same pen, on the same paper. */
function isLike(stroke: Stroke, main: Stroke, surveyed: Survey): boolean {
  // Under two lamps, a word may lie in a shadow of another hue.
  const isWord = !stroke.straight && !stroke.touchesBorder && stroke.weight > 0.05 * main.weight;
  return (
    stroke !== main &&
    stroke.depth > 0.4 * main.depth &&
    (isWord || isSameSurface(stroke.ground, main.ground)) &&
    // In a picture that was cropped to the signature, an underline crosses it too.
    (main.touchesBorder || !isRule(stroke, surveyed, 1))
  );
}

/** Words and flourishes join first. Dots and accents join only beside them, so that specks never widen the box far. */
function gather(main: Stroke, others: Stroke[]): Pick<Handwriting, 'strokes' | 'box'> {
  const strokes = new Set([main]);
  let { box } = main;
  const join = (joining: Stroke[]): number => {
    for (const stroke of joining) {
      strokes.add(stroke);
      box = around(box, stroke.box);
    }
    return joining.length;
  };
  const isWithin = (stroke: Stroke, lines: number): boolean =>
    !strokes.has(stroke) && gapBetween(box, stroke.box) <= lines * Math.min(widthOf(box), heightOf(box));
  const isLetter = (stroke: Stroke): boolean =>
    lengthOf(stroke.box) > Math.min(4 * main.thickness, lengthOf(main.box) / 3);
  const letters = others.filter(isLetter);
  join(letters.filter(({ straight, weight }) => !straight && weight > 0.15 * main.weight));
  while (join(letters.filter((stroke) => isWithin(stroke, 1))) > 0);
  join(others.filter((stroke) => stroke.pixels.length > 0.5 * main.thickness ** 2 && isWithin(stroke, 0.25)));
  return { strokes: [...strokes], box };
}

function gapBetween(one: Box, other: Box): number {
  return Math.max(one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom);
}

function around(one: Box, other: Box): Box {
  return {
    left: Math.min(one.left, other.left),
    top: Math.min(one.top, other.top),
    right: Math.max(one.right, other.right),
    bottom: Math.max(one.bottom, other.bottom),
  };
}
