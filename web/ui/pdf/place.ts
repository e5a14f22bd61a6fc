import type { CSSProperties } from 'react';
import type { Place } from '../../../src/domain/fields/fields';

const percent = (fraction: number): string => `${fraction * 100}%`;

/** For an absolutely placed child of a page's overlay. */
export function styleOf({ x, y, width, height }: Place): CSSProperties {
  return { left: percent(x), top: percent(y), width: percent(width), height: percent(height) };
}
