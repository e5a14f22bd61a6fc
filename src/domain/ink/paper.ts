// Tells ink from paper pixel by pixel. Each is compared with the paper around it, so tint and shadows cancel out.
import { blankPlane, brightnessOf, type Colour, meanColour, type Picture, type Plane, quantile } from './picture.js';

/** Brightness, out of 255. A picture that is nearly all darker than this shows no paper. */
const DARKEST_SHEET = 60;
/** As a share of the sheet's brightness. Anything darker is the table, and no shadow. */
const DEEPEST_SHADOW = 0.3;
/** Out of 255. Dense ink would otherwise pass for grain. */
const COARSEST_GRAIN = 50;
/** A prime, so that samples don't line up in columns. */
const SAMPLE_STEP = 97;

export interface Survey {
  picture: Picture;
  /** How bright each pixel would be with no ink on it. */
  paper: Plane;
  /** How much darker than that it is, out of 255. Zero where grain explains it. */
  darkness: Plane;
  /** The brightness of well-lit paper. */
  sheet: number;
  sheetColour: Colour;
  /** In pixels. What is more than twice as thick is no stroke. */
  reach: number;
}

/**
 * What is taken to lie past the picture's borders. With more of the `same`, a sliver of table along one is not thin, and
 * so no ink. With `white`, a stroke along one is.
 */
type Beyond = 'same' | 'white';

export function survey(picture: Picture, beyond: Beyond): Survey | null {
  const grey = blurredAcross(blurredAcross(greyOf(picture)));
  const sheet = quantile(grey.data, 0.9);
  if (sheet < DARKEST_SHEET) return null;
  const reach = Math.max(16, Math.round(Math.max(picture.width, picture.height) / 32));
  const paper = withoutStrokes(grey, reach, beyond);
  const darkness = blankPlane(picture.width, picture.height);
  for (let at = 0; at < paper.data.length; at++) {
    const ground = paper.data[at] as number;
    if (ground > DEEPEST_SHADOW * sheet) darkness.data[at] = 255 - (255 * (grey.data[at] as number)) / ground;
  }
  dropGrain(darkness, reach);
  const lit: number[] = [];
  for (let at = 0; at < grey.data.length; at += SAMPLE_STEP) if ((grey.data[at] as number) >= sheet) lit.push(at);
  return { picture, paper, darkness, sheet, sheetColour: meanColour(picture, lit), reach };
}

/** As it looks on white. */
function greyOf({ data, width, height }: Picture): Plane {
  const grey = blankPlane(width, height);
  for (let at = 0; at < data.length; at += 4) {
    const brightness = brightnessOf(data[at] as number, data[at + 1] as number, data[at + 2] as number);
    grey.data[at >> 2] = 255 - ((255 - brightness) * (data[at + 3] as number)) / 255;
  }
  return grey;
}

/** Blurs each row a little and writes it as a column, so that a second call does the other direction. */
function blurredAcross({ data, width, height }: Plane): Plane {
  const turned = blankPlane(height, width);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const beside = (data[x > 0 ? at - 1 : at] as number) + (data[x < width - 1 ? at + 1 : at] as number);
      turned.data[x * height + y] = (beside + 2 * (data[at] as number) + 2) >> 2;
    }
  }
  return turned;
}

/** A morphological closing: it fills in whatever is dark and thin, and leaves the edges of shadows where they are. */
function withoutStrokes(grey: Plane, reach: number, beyond: Beyond): Plane {
  const passes = ['lightest', 'lightest', 'darkest', 'darkest'] as const;
  return passes.reduce((plane, wanted) => slideAcross(plane, reach, wanted, beyond), grey);
}

/**
 * The extreme of a window that slides along each row, by van Herk's method, written as a column. `lightest` lengthens
 * the row by `reach` at each end, and `darkest` takes that off again.
 */
function slideAcross(
  { data, width, height }: Plane,
  reach: number,
  wanted: 'lightest' | 'darkest',
  beyond: Beyond,
): Plane {
  const [margin, flip] = wanted === 'lightest' ? [2 * reach, 0] : [0, 255];
  const [length, window] = [width + 2 * margin, 2 * reach + 1];
  const turned = blankPlane(height, length - 2 * reach);
  const [row, ahead, behind] = [new Uint8Array(length).fill(255), new Uint8Array(length), new Uint8Array(length)];
  for (let y = 0; y < height; y++) {
    const source = data.subarray(y * width, (y + 1) * width);
    if (beyond === 'same') row.fill(source[0] as number, 0, margin).fill(source[width - 1] as number, margin + width);
    row.set(source, margin);
    for (let start = 0; start < length; start += window) {
      const end = Math.min(start + window, length);
      for (let x = start, most = 0; x < end; x++) behind[x] = most = Math.max(most, (row[x] as number) ^ flip);
      for (let x = end - 1, most = 0; x >= start; x--) ahead[x] = most = Math.max(most, (row[x] as number) ^ flip);
    }
    for (let x = 0; x < turned.height; x++) {
      turned.data[x * height + y] = Math.max(ahead[x] as number, behind[x + 2 * reach] as number) ^ flip;
    }
  }
  return turned;
}

/** Grain is measured tile by tile, since it is coarser in shadow and on a table. */
function dropGrain(darkness: Plane, side: number): void {
  const { data, width, height } = darkness;
  const grains = Array.from({ length: Math.ceil(height / side) }, (_, row) =>
    Array.from({ length: Math.ceil(width / side) }, (_, column) => grainIn(darkness, column * side, row * side, side)),
  );
  for (const [row, tiles] of grains.entries()) {
    for (const column of tiles.keys()) {
      // A tile that is half paper and half table needs the table's measure, which its neighbour has.
      const around = grains.slice(Math.max(0, row - 1), row + 2);
      const grain = Math.max(...around.flatMap((each) => each.slice(Math.max(0, column - 1), column + 2)));
      const threshold = 2.3 * grain + 12;
      for (let y = row * side; y < Math.min(height, (row + 1) * side); y++) {
        const end = y * width + Math.min(width, (column + 1) * side);
        for (let at = y * width + column * side; at < end; at++) {
          data[at] = (data[at] as number) > threshold ? (data[at] as number) - grain : 0;
        }
      }
    }
  }
}

function grainIn({ data, width, height }: Plane, left: number, top: number, side: number): number {
  const [across, down] = [Math.min(side, width - left), Math.min(side, height - top)];
  const tile = new Uint8Array(across * down);
  for (let y = 0; y < down; y++) {
    const start = (top + y) * width + left;
    tile.set(data.subarray(start, start + across), y * across);
  }
  return Math.min(COARSEST_GRAIN, quantile(tile, 0.3));
}
