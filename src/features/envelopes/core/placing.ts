import { signsOnSheetOnly } from '../../../domain/envelopes/envelope.js';
import { bestSlots, defaultGrid, SLOTS_PER_PAGE } from '../../../domain/fields/default-grid.js';
import { assertEveryoneCanSign, assertOnPages, type FieldSpec } from '../../../domain/fields/fields.js';
import { clearestMargin, marginInitials } from '../../../domain/fields/margin-initials.js';
import {
  anchorTexts,
  assertRoomFor,
  fieldsOfRules,
  fieldsOfTags,
  type PageLayout,
} from '../../../domain/fields/placement.js';
import { LIMITS } from '../../../domain/limits.js';
import type { Search } from '../../../pdf/index.js';
import type { Draft } from './draft.js';

export const NO_LAYOUT: PageLayout = { pages: [], anchors: new Map(), tags: [], ink: new Map(), stamps: [] };

export function searchFor(texts: string[], tags: boolean): Search {
  return { texts, tags, maxPlaces: LIMITS.fields };
}

/** The pages to look at for so many slots of the grid, and for the clearest margin. */
export function inkSearch(slots: number, margin: boolean): Search['ink'] {
  return slots > 0 || margin ? { lastPages: Math.ceil(slots / SLOTS_PER_PAGE), sample: margin } : undefined;
}

/** What must be read from the document to place the draft's fields. Fields at coordinates need nothing. */
export function searchOf(draft: Draft): Search | undefined {
  const { envelope, signers, unplaced } = draft;
  const ink = inkSearch(takesGrid(draft) ? signers.length : 0, envelope.initialsOnEveryPage);
  if (!unplaced && !ink && !envelope.hidesTags) return undefined;
  return { ...searchFor(anchorTexts(unplaced?.rules ?? []), envelope.hidesTags), ink };
}

/** An application's draft goes by the rules that it keeps until they have been turned into fields. */
export function withKeptRules(draft: Draft): Draft {
  const { envelope, signers, fields } = draft;
  if (!envelope.fieldRules || fields.length > 0) return draft;
  const { tags } = envelope.fieldRules;
  const rules = envelope.fieldRules.rules.filter(({ signerId }) => signers.some(({ id }) => id === signerId));
  return tags || rules.length > 0 ? { ...draft, unplaced: { rules, tags } } : draft;
}

function takesGrid({ envelope, fields, unplaced }: Draft): boolean {
  return fields.length === 0 && !unplaced && !signsOnSheetOnly(envelope);
}

export function hasOnlySignatures(draft: Draft): boolean {
  const { envelope, fields, unplaced } = draft;
  if (envelope.initialsOnEveryPage) return false;
  const asked = unplaced?.rules ?? fields;
  return takesGrid(draft) || (asked.length > 0 && asked.every(({ type }) => type === 'signature'));
}

/** The fields that the draft's rules and tags stand for. */
export function placedFields({ unplaced, signers }: Draft, layout: PageLayout): FieldSpec[] {
  if (!unplaced) return [];
  const { rules, tags } = unplaced;
  const placed = [...fieldsOfRules(rules, layout), ...(tags ? fieldsOfTags(layout.tags, signers) : [])];
  assertRoomFor(placed.length, 'placement');
  return placed;
}

/** Checks the draft's fields against the sealed pages, and answers with those that sending adds to them. */
export function fieldsToAdd(draft: Draft, pages: number, layout: PageLayout): FieldSpec[] {
  const { envelope, signers, fields, unplaced } = draft;
  assertOnPages(fields, pages);
  const placed = placedFields(draft, layout);
  // The rules come first, so that a refusal counts fields as the sender did.
  if (unplaced || fields.length > 0) assertEveryoneCanSign([...(unplaced?.rules ?? fields), ...placed], signers);
  const added = takesGrid(draft) ? defaultGrid(signers, bestSlots(signers.length, pages, layout)) : placed;
  if (!envelope.initialsOnEveryPage) return added;
  assertRoomFor(fields.length + added.length + signers.length * pages, 'initials_on_every_page');
  const margin = clearestMargin(signers.length, layout);
  return [...added, ...layout.pages.flatMap((size, index) => marginInitials(signers, index + 1, size, margin))];
}
