import { useState } from 'react';

type TextKeys<Values> = { [Key in keyof Values]: Values[Key] extends string | null ? Key : never }[keyof Values];

interface Binding {
  name: string;
  value: string;
  onChange(event: { target: { value: string } }): void;
}

export interface Form<Values> {
  values: Values;
  /** The version on which the changes were made, for the edit's `version`. */
  version: number | undefined;
  changed: boolean;
  /** Only what was typed. */
  changes: Partial<Values>;
  set(changes: Partial<Values>): void;
  /** The props of a text field or a select. */
  bind(name: TextKeys<Values> & string): Binding;
  reset(): void;
  /** Keeps the changes, but as made on the record as it is now. */
  rebase(): void;
}

/**
 * What was typed, laid over a record. The record may be read again at any time: untouched fields follow it, and the
 * version stays the one seen at the first change, so that the server can refuse to overwrite someone else's edit.
 */
export function useForm<Values extends object>(record: Values): Form<Values> {
  const [edit, setEdit] = useState<{ changes: Partial<Values>; version?: number }>({ changes: {} });
  const latest = (record as { version?: number }).version;
  const values = { ...record, ...edit.changes };
  const set = (changes: Partial<Values>): void =>
    setEdit((before) => ({ changes: { ...before.changes, ...changes }, version: before.version ?? latest }));
  return {
    values,
    version: edit.version ?? latest,
    changed: Object.keys(edit.changes).length > 0,
    changes: edit.changes,
    set,
    bind: (name) => ({
      name,
      value: (values[name] as string | null) ?? '',
      onChange: ({ target }) => set({ [name]: target.value } as Partial<Values>),
    }),
    reset: () => setEdit({ changes: {} }),
    rebase: () => setEdit(({ changes }) => ({ changes })),
  };
}
