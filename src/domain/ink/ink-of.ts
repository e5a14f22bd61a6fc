// The browser and the server both run this, so what a signer adopts is what is stamped.
import { findHandwriting, type Handwriting, PALEST_PART } from './handwriting.js';
import { type Survey, survey } from './paper.js';
import {
  brightnessOf,
  type Colour,
  hasPaper,
  heightOf,
  meanColour,
  type Picture,
  trimmed,
  widthOf,
} from './picture.js';

/** A larger picture is shrunk to this many pixels a side first. */
export const WORKING_SIDE = 1600;
/** Sharp enough for a signature a hand wide, and small enough to keep a hundred in one envelope. */
export const STORED_SIZE = { width: 900, height: 450 };

/** As a share of the pen's darkness. From here on the ink is solid. */
const SOLID_PART = 0.7;
/** Brightness, out of 255. A faint pen is darkened to this, so that it prints. */
const PALEST_PEN = 70;
/** Sixteen levels of opacity look smooth, and compress far better than 256. */
const OPACITY_STEP = 17;

/**
 * A signature's ink on a transparent background, with no margins. Null if there is none. A picture that has no paper is
 * only trimmed, so a result that is given again stays as it is.
 */
export function inkOf(picture: Picture): Picture | null {
  if (!hasPaper(picture)) return trimmed(picture);
  const read = (surveyed: Survey | null): Handwriting | null => surveyed && findHandwriting(surveyed);
  const found = read(survey(picture, 'same'));
  if (!found) return null;
  const isCropped = widthOf(found.box) > 0.9 * picture.width && heightOf(found.box) > 0.7 * picture.height;
  return trimmed(painted((isCropped && read(survey(picture, 'white'))) || found));
}

/** In one colour, and no larger than is stored. */
function painted({ surveyed, strokes, main, box }: Handwriting): Picture {
  const { darkness } = surveyed;
  // Whole steps give every new pixel the same number of old ones.
  const step = Math.ceil(Math.max(widthOf(box) / STORED_SIZE.width, heightOf(box) / STORED_SIZE.height));
  const [width, height] = [Math.ceil(widthOf(box) / step), Math.ceil(heightOf(box) / step)];
  const cover = new Float32Array(width * height);
  for (const pixel of strokes.flatMap(({ pixels }) => pixels)) {
    const x = Math.floor(((pixel % darkness.width) - box.left) / step);
    const y = Math.floor((Math.floor(pixel / darkness.width) - box.top) / step);
    const solidity = ((darkness.data[pixel] as number) / main.depth - PALEST_PART) / (SOLID_PART - PALEST_PART);
    (cover[y * width + x] as number) += Math.max(0, Math.min(1, solidity)) / step ** 2;
  }
  const colour = penColour(surveyed, main);
  const data = new Uint8ClampedArray(width * height * 4);
  cover.forEach((share, pixel) => {
    data.set(colour, pixel * 4);
    data[pixel * 4 + 3] = Math.round((255 * share) / OPACITY_STEP) * OPACITY_STEP;
  });
  return { data, width, height };
}

/** As it would look on white paper in white light. */
function penColour({ picture, darkness }: Survey, { pixels, depth, ground }: Handwriting['main']): Colour {
  const core = pixels.filter((pixel) => (darkness.data[pixel] as number) >= SOLID_PART * depth);
  const passed = meanColour(picture, core).map((value, channel) => value / Math.max(value, ground[channel] ?? 0, 1));
  // More of the same ink, which keeps its hue.
  const layered = (layers: number): Colour => passed.map((share) => 255 * Math.min(share, 0.9) ** layers) as Colour;
  let layers = 1;
  while (brightnessOf(...layered(layers)) > PALEST_PEN) layers += 0.25;
  return layered(layers);
}
