import type { FieldSpec } from '../fields/fields.js';
import { type Replacement, refit } from '../fields/refitting.js';

/** A Word file printed again. Its tags' pages count within the file. */
export interface Reflow extends Replacement {
  oldTags: FieldSpec[];
  newTags: FieldSpec[];
}

/** The fields of a draft after the reflow. Those of a signer and type that the file has tags for go to the new tags. */
export function refitTagged(fields: FieldSpec[], reflow: Reflow): FieldSpec[] {
  const { before, oldPages, oldTags, newTags } = reflow;
  const isTagged = ({ page, signerId, type }: FieldSpec): boolean =>
    page > before &&
    page <= before + oldPages &&
    [...oldTags, ...newTags].some((tag) => tag.signerId === signerId && tag.type === type);
  const { kept } = refit(
    fields.filter((field) => !isTagged(field)),
    reflow,
  );
  return [...newTags.map((tag) => ({ ...tag, page: tag.page + before })), ...kept];
}
