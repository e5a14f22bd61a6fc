import type { Rectangle } from '../document/geometry.js';

/** A picture, row by row: shades of grey, or 1 for ink and 0 for paper. */
export interface Dots {
  width: number;
  dots: Uint8Array;
}

/** More than a watermark or a table's shading differs from the paper. */
const CONTRAST = 70;

export function placesIn({ width }: Dots, [left, top, right, bottom]: Rectangle): number[] {
  const places: number[] = [];
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) places.push(y * width + x);
  return places;
}

/** The commonest shade in the box. */
export function paperOf(picture: Dots, box: Rectangle): number {
  const counts = new Uint32Array(256);
  for (const shade of placesIn(picture, box).map((at) => picture.dots[at] ?? 0))
    counts[shade] = (counts[shade] ?? 0) + 1;
  return counts.indexOf(Math.max(...counts));
}

export const inkOf = ({ width, dots }: Dots, paper: number): Dots => ({
  width,
  dots: dots.map((shade) => Number(Math.abs(shade - paper) > CONTRAST)),
});

/** Without the straight strokes of that length that are thin enough to be lines. A dark picture or panel stays. */
export function withoutRules({ width, dots }: Dots, length: number): Dots {
  const height = dots.length / width;
  const across = runLengths(dots, height, width, width, 1);
  const down = runLengths(dots, width, 1, height, width);
  const thin = length / 6;
  const isRule = (along: number, athwart: number): boolean => along >= length && athwart <= thin;
  const kept = dots.map((dot, at) => {
    const [wide, tall] = [across[at] ?? 0, down[at] ?? 0];
    return (
      dot && Number(!isRule(wide, tall) && !isRule(tall, wide) && !(isCrossing(at) && Math.min(wide, tall) >= length))
    );
  });
  /** Where two lines meet, there is paper on each diagonal. */
  function isCrossing(at: number): boolean {
    const reach = Math.ceil(thin);
    return [width - 1, width + 1].every((step) => !dots[at - reach * step] || !dots[at + reach * step]);
  }
  return { width, dots: kept };
}

/** For each dot, the length of the stroke that it is in, along rows or along columns. */
function runLengths(dots: Uint8Array, lines: number, lineStep: number, length: number, step: number): Uint16Array {
  const lengths = new Uint16Array(dots.length);
  for (let line = 0; line < lines; line++) {
    let run = 0;
    for (let place = 0; place <= length; place++) {
      const at = line * lineStep + place * step;
      if (place < length && dots[at]) run++;
      else for (const whole = run; run > 0; run--) lengths[at - run * step] = whole;
    }
  }
  return lengths;
}

/** Whether some connected ink that reaches into the box is at least that high. */
export function hasBlot(ink: Dots, box: Rectangle, height: number): boolean {
  const { width, dots } = ink;
  const seen = new Set<number>();
  for (const start of placesIn(ink, box)) {
    if (!dots[start] || seen.has(start)) continue;
    const blot = new Set([start]);
    let [top, bottom] = [Number.POSITIVE_INFINITY, 0];
    for (const at of blot) {
      seen.add(at);
      [top, bottom] = [Math.min(top, Math.floor(at / width)), Math.max(bottom, Math.floor(at / width) + 1)];
      if (bottom - top >= height) return true;
      for (const row of [at - width, at, at + width])
        for (const near of [row - 1, row, row + 1]) if (dots[near]) blot.add(near);
    }
  }
  return false;
}
