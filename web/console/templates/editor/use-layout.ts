import { useState } from 'react';
import { LIMITS } from '../../../../src/domain/limits';
import type { DraftPart } from '../../editor/draft';
import { useText as useFieldText } from '../../editor/fields/messages';
import type { PlacementOptions } from '../../editor/fields/shortcuts';
import { tidied, useSavingAtPauses } from '../../editor/fields/use-fields';
import type { Field } from '../../envelopes/types';
import { api, type Body } from '../../kit/api';
import { toast } from '../../kit/toast';
import { type Box, fieldsOf, type Template } from '../types';
import { templates } from './frame';
import { useText } from './messages';

/** Fields and variables are one list here, since they are selected, moved and saved alike. */
export type Item = Field | Box;

export function isBox(item: Item): item is Box {
  return 'fontSize' in item;
}

export function isField(item: Item): item is Field {
  return !isBox(item);
}

interface Placed {
  items: Item[];
  options: PlacementOptions;
}

export interface LayoutDraft extends Placed, Pick<DraftPart<Placed>, 'busy' | 'error' | 'changed' | 'discard'> {
  setOptions(changes: Partial<PlacementOptions>): void;
  selected: number | null;
  select(index: number | null): void;
  /** Answers whether there was room for them. */
  add(added: Item[]): boolean;
  change(index: number, item: Item): void;
  remove(index: number): void;
}

/** A name that is blank while it is being retyped is saved as `unnamed`. */
function bodyOf({ items, options }: Placed, unnamed: string): Body<'PUT /templates/:id/layout'> {
  const fields = items.filter(isField).map(tidied);
  return {
    ...options,
    fields: fields.map(({ signerId, ...field }) => ({ ...field, slotId: signerId })),
    boxes: items.filter(isBox).map((box) => ({ ...box, name: /[^\s_]/.test(box.name) ? box.name : unnamed })),
  };
}

export function useLayout(template: Template): LayoutDraft {
  const t = useText();
  const fieldText = useFieldText();
  const [selected, select] = useState<number | null>(null);
  const part = templates.useDraftPart<Placed>(
    template,
    (read) => ({
      items: [...fieldsOf(read), ...read.boxes],
      options: { initialsOnEveryPage: read.initialsOnEveryPage, hidesTags: read.hidesTags },
    }),
    (placed, { id, version }) =>
      api('PUT /templates/:id/layout', { params: { id }, version, body: bodyOf(placed, t('layout.variable')) }),
  );
  const setPlaced = useSavingAtPauses(part);
  const set = (change: (items: Item[]) => Item[]): void =>
    setPlaced((placed) => ({ ...placed, items: change(placed.items) }));
  return {
    ...part,
    ...part.value,
    selected,
    select,
    setOptions: (changes) => setPlaced((placed) => ({ ...placed, options: { ...placed.options, ...changes } })),
    add(added) {
      const all = [...part.value.items, ...added];
      const excess =
        (all.filter(isField).length > LIMITS.fields && fieldText('tooMany', { limit: LIMITS.fields })) ||
        (all.filter(isBox).length > LIMITS.variableBoxes && t('layout.tooMany', { limit: LIMITS.variableBoxes }));
      if (excess) {
        toast(excess, 'danger');
        return false;
      }
      // In the order in which the server gives them back, so that a save does not move the selection.
      const ordered = [...all.filter(isField), ...all.filter(isBox)];
      set(() => ordered);
      select(added[0] ? ordered.indexOf(added[0]) : null);
      return true;
    },
    change: (index, item) => set((items) => items.map((one, at) => (at === index ? item : one))),
    remove(index) {
      select(null);
      set((items) => items.filter((_, at) => at !== index));
    },
  };
}
