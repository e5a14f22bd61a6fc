import { useEffect, useRef, useState } from 'react';
import { LIMITS } from '../../../../src/domain/limits';
import type { Envelope, Field } from '../../envelopes/types';
import { api } from '../../kit/api';
import { toast } from '../../kit/toast';
import { type DraftPart, useDraftPart } from '../draft';
import { useText } from './messages';
import type { PlacementOptions } from './shortcuts';

const PAUSE_MS = 800;

export function tidied(field: Field): Field {
  return { ...field, label: field.label?.trim() || null };
}

export interface Fields extends DraftPart<Field[]> {
  /** Fields are known by their place in the list. */
  selected: number | null;
  select(index: number | null): void;
  /** Answers whether there was room for them. */
  add(added: Field[]): boolean;
  change(index: number, field: Field): void;
  remove(index: number): void;
  options: PlacementOptions;
  setOptions(changes: Partial<PlacementOptions>): void;
}

/** A `set` that saves whenever the work pauses. */
export function useSavingAtPauses<Value>(part: DraftPart<Value>): DraftPart<Value>['set'] {
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  return (change) => {
    part.set(change);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(part.save, PAUSE_MS);
  };
}

/** The draft's fields, saved whenever the work on them pauses. */
export function useFields(envelope: Envelope): Fields {
  const t = useText();
  const [selected, select] = useState<number | null>(null);
  const part = useDraftPart(
    envelope,
    ({ fields, initialsOnEveryPage, hidesTags }) => ({ fields, initialsOnEveryPage, hidesTags }),
    ({ fields, ...options }, { id, version }) =>
      api('PUT /envelopes/:id/fields', { params: { id }, version, body: { ...options, fields: fields.map(tidied) } }),
  );
  const edit = useSavingAtPauses(part);
  const set = (change: (fields: Field[]) => Field[]): void => edit((all) => ({ ...all, fields: change(all.fields) }));

  return {
    ...part,
    set,
    selected,
    select,
    value: part.value.fields,
    options: part.value,
    setOptions: (changes) => edit((all) => ({ ...all, ...changes })),
    add(added) {
      const fits = part.value.fields.length + added.length <= LIMITS.fields;
      if (fits) set((fields) => [...fields, ...added]);
      else toast(t('tooMany', { limit: LIMITS.fields }), 'danger');
      return fits;
    },
    change: (index, field) => set((fields) => fields.map((one, at) => (at === index ? field : one))),
    remove(index) {
      select(null);
      set((fields) => fields.filter((_, at) => at !== index));
    },
  };
}
