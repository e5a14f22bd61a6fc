import { FIELD_KINDS } from '../../../../src/domain/fields/field-types';
import type { FieldType, Place } from '../../../../src/domain/fields/fields';

/** In ten-thousandths of the page, which is finer than anyone can point and keeps the sums exact. */
const GRAIN = 10_000;
const SMALLEST = 0.012;
export const NUDGE = 0.005;

function within(value: number, least: number, most: number): number {
  return Math.round(Math.min(most, Math.max(least, value)) * GRAIN) / GRAIN;
}

/** Stops at the page's edges. */
export function moved<Box extends Place>(box: Box, right: number, down: number): Box {
  return { ...box, x: within(box.x + right, 0, 1 - box.width), y: within(box.y + down, 0, 1 - box.height) };
}

/** From the bottom right corner, which stops at the page's edges. */
export function resized<Box extends Place>(box: Box, right: number, down: number): Box {
  const width = within(box.width + right, SMALLEST, 1);
  const height = within(box.height + down, SMALLEST, 1);
  const room = { width: within(1 - box.x, SMALLEST, width), height: within(1 - box.y, SMALLEST, height) };
  return moved({ ...box, ...room }, 0, 0);
}

/** A point on a page, as fractions of it. `aspect` is the page's width over its height. */
export interface Spot extends Pick<Place, 'page' | 'x' | 'y'> {
  aspect: number;
}

export function centredOn({ page, x, y, aspect }: Spot, type: FieldType): Place {
  const [across, down] = FIELD_KINDS[type].size;
  const width = within(across / Math.max(1, aspect), SMALLEST, 1);
  const height = within(down * Math.min(1, aspect), SMALLEST, 1);
  return moved({ page, x, y, width, height }, -width / 2, -height / 2);
}

/** The index of the box after this one in reading order, or before it, going round at the ends. */
export function neighbourOf(boxes: Place[], index: number, by: 1 | -1): number {
  const ordered = [...boxes.entries()].sort(([, a], [, b]) => a.page - b.page || a.y - b.y || a.x - b.x);
  const at = ordered.findIndex(([one]) => one === index);
  return ordered.at((at + by) % ordered.length)?.[0] ?? index;
}

/** The first place at or below the box that hides none of the others, or the box itself if the page has none. */
export function clearOf<Box extends Place>(box: Box, others: Place[]): Box {
  const hits = (at: Place): Place | undefined =>
    others.find(
      ({ page, x, y, width, height }) =>
        page === at.page && x < at.x + at.width && at.x < x + width && y < at.y + at.height && at.y < y + height,
    );
  let candidate = box;
  for (let hit = hits(box); hit; hit = hits(candidate)) {
    const y = hit.y + hit.height + 2 * NUDGE;
    if (y + box.height > 1) return box;
    candidate = moved({ ...box, y }, 0, 0);
  }
  return candidate;
}
