// Groups dark pixels that touch, and measures what tells a pen's stroke from a speck, a shadow or the sheet's edge.
import type { Survey } from './paper.js';
import { type Box, brightnessOf, type Colour, lengthOf, meanColour, quantile } from './picture.js';

/** More than any signature has. The smallest of the rest are dust. */
const MOST_STROKES = 400;
const FEWEST_PIXELS = 4;
const SAMPLES = 200;

export interface Stroke {
  pixels: number[];
  box: Box;
  /** The darkness of its darkest part, out of 255. */
  depth: number;
  /** In pixels. */
  thickness: number;
  /** The colour of what it lies on. */
  ground: Colour;
  straight: boolean;
  touchesBorder: boolean;
  /** It runs between a lighter and a darker surface. */
  isEdge: boolean;
  /** Grows with length, contrast and the light on its paper. */
  weight: number;
}

export function findStrokes(surveyed: Survey, faintest: number): Stroke[] {
  const { data, width, height } = surveyed.darkness;
  const unvisited = data.slice();
  const groups: number[][] = [];
  for (let seed = 0; seed < data.length; seed++) {
    if ((unvisited[seed] as number) <= faintest) continue;
    const pixels = [seed];
    unvisited[seed] = 0;
    for (const pixel of pixels) {
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
        for (let at = row * width + Math.max(0, x - 1); at <= row * width + Math.min(width - 1, x + 1); at++) {
          if ((unvisited[at] as number) <= faintest) continue;
          unvisited[at] = 0;
          pixels.push(at);
        }
      }
    }
    if (pixels.length >= FEWEST_PIXELS) groups.push(pixels);
  }
  return groups
    .sort((one, other) => other.length - one.length)
    .slice(0, MOST_STROKES)
    .map((pixels) => measure(surveyed, pixels, faintest));
}

function measure(surveyed: Survey, pixels: number[], faintest: number): Stroke {
  const { data, width, height } = surveyed.darkness;
  const box = { left: width, top: height, right: 0, bottom: 0 };
  const depths = new Uint8Array(pixels.length);
  const isBare = (at: number): number => Number((data[at] ?? 0) <= faintest);
  let outline = 1;
  pixels.forEach((pixel, index) => {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x + 1);
    box.bottom = Math.max(box.bottom, y + 1);
    depths[index] = data[pixel] as number;
    outline += isBare(pixel - 1) + isBare(pixel + 1) + isBare(pixel - width) + isBare(pixel + width);
  });
  const step = Math.ceil(pixels.length / SAMPLES);
  const sample = pixels.filter((_, index) => index % step === 0);
  const depth = quantile(depths, 0.98);
  const thickness = (2.5 * pixels.length) / outline;
  const { ground, isEdge } = surroundings(surveyed, sample, Math.ceil(thickness) + 4);
  const straight = straying(sample, width) < 0.4 * thickness + 0.006 * lengthOf(box);
  const touchesBorder = box.left === 0 || box.top === 0 || box.right === width || box.bottom === height;
  const light = Math.min(1, brightnessOf(...ground) / surveyed.sheet);
  const weight = (outline * (depth * light) ** 2) / (straight ? 4 : 1) / (touchesBorder ? 4 : 1);
  return { pixels, box, depth, thickness, ground, straight, touchesBorder, isEdge, weight };
}

/** What lies `distance` pixels to each side. */
function surroundings(
  { picture, paper, darkness }: Survey,
  sample: number[],
  distance: number,
): Pick<Stroke, 'ground' | 'isEdge'> {
  const offsets = [distance, distance * picture.width];
  const bare = sample
    .flatMap((pixel) => offsets.flatMap((offset) => [pixel - offset, pixel + offset]))
    .filter((pixel) => darkness.data[pixel] === 0);
  const onStep = sample.filter((pixel) =>
    offsets.some((offset) => {
      const [one, other] = [paper.data[pixel - offset], paper.data[pixel + offset]];
      return one !== undefined && other !== undefined && Math.min(one, other) < 0.9 * Math.max(one, other);
    }),
  );
  return { ground: meanColour(picture, bare), isEdge: onStep.length > 0.6 * sample.length };
}

/** The standard deviation of the pixels' distances from the line that fits them best. */
function straying(pixels: number[], width: number): number {
  const mean = (term: (x: number, y: number) => number): number =>
    pixels.reduce((sum, pixel) => sum + term(pixel % width, Math.floor(pixel / width)), 0) / pixels.length;
  const [midX, midY] = [mean((x) => x), mean((_, y) => y)];
  const [across, down] = [mean((x) => (x - midX) ** 2), mean((_, y) => (y - midY) ** 2)];
  const skew = mean((x, y) => (x - midX) * (y - midY));
  return Math.sqrt(Math.max(0, (across + down) / 2 - Math.hypot((across - down) / 2, skew)));
}
