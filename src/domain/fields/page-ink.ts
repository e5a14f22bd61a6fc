import type { Place } from './fields.js';

/** A page as a square of dots, row by row, with 1 wherever it shows anything but paper. */
export interface Ink {
  side: number;
  dots: Uint8Array;
}

/** The share of a box that has ink under it. */
export function inkUnder({ x, y, width, height }: Omit<Place, 'page'>, { side, dots }: Ink): number {
  const dotAt = (share: number): number => Math.round(share * side);
  const [left, right, top, bottom] = [dotAt(x), dotAt(x + width), dotAt(y), dotAt(y + height)];
  let inked = 0;
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) inked += dots[row * side + column] ?? 0;
  }
  return inked && inked / ((right - left) * (bottom - top));
}
