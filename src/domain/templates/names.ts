import { fold } from '../input/fold.js';

/** Slots and variables are known by their names, whatever the case, the accents or the `_` for a space. */
export function keyOf(name: string): string {
  return fold(name.replaceAll('_', ' '));
}
