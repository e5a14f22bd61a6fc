import type { Envelope, Field } from '../../envelopes/types';
import type { Box } from '../../templates/types';

/** Fields and a template's variables are one list, since they are selected, moved and saved alike. */
export type Item = Field | Box;
export type PlacementOptions = Pick<Envelope, 'initialsOnEveryPage' | 'hidesTags'>;

/** What is placed on the pages. */
export interface Layout {
  items: Item[];
  options: PlacementOptions;
}

export function isBox(item: Item): item is Box {
  return 'fontSize' in item;
}

export function isField(item: Item): item is Field {
  return !isBox(item);
}

/** Null for a variable that every envelope prints. */
export function ownerIdOf(item: Item): string | null {
  return isField(item) ? item.signerId : item.slotId;
}

export function fieldsToSave({ items }: Layout): Field[] {
  return items.filter(isField).map((field) => ({ ...field, label: field.label?.trim() || null }));
}

/** Copies of a field for the pages that lack one. */
export function onOtherPages(model: Field, fields: Field[], pages: number): Field[] {
  const twins = fields.filter((one) =>
    (['type', 'signerId', 'x', 'y'] as const).every((key) => one[key] === model[key]),
  );
  return Array.from({ length: pages }, (_, at) => ({ ...model, page: at + 1 })).filter(
    ({ page }) => !twins.some((one) => one.page === page),
  );
}
