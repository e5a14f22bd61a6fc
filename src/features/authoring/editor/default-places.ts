import { bestSlots, SLOTS_PER_PAGE } from '../../../domain/fields/default-grid.js';
import type { Place } from '../../../domain/fields/fields.js';
import { clearestMargin, type Margin } from '../../../domain/fields/margin-initials.js';
import type { Context } from '../../context.js';
import { inkSearch, readLayout, searchFor } from '../../envelopes/index.js';
import type { Pages } from './search-pages.js';

/** What sending would choose for so many signers. The slots go on a little, for a template whose variables take some. */
export async function findDefaultPlaces(
  context: Context,
  { files }: Pages,
  signers: number,
): Promise<{ slots: Place[]; margin: Margin }> {
  const layout = await readLayout(context, files, { ...searchFor([], false), ink: inkSearch(signers, true) });
  return {
    slots: bestSlots(signers + SLOTS_PER_PAGE, layout.pages.length, layout),
    margin: clearestMargin(signers, layout),
  };
}
