// What a Word template asks for. It is read once from the file, and matched by name to the slots as they then are.
import type { TaggedType } from '../fields/field-types.js';
import { keyOf } from './names.js';
import type { SignerDetail } from './variable-boxes.js';

/** Text that the sender fills. */
export interface Variable {
  name: string;
  required: boolean;
  /** The name of the optional slot that it comes and goes with. */
  slot: string | null;
  /** It is never printed, and only says whether a passage of a Word file is kept. */
  flag?: true;
  /** It is a list, and each item has these. */
  columns?: string[];
  /** A Word file's filter reads it as this. */
  takes?: 'amount' | 'number' | 'date';
}

export interface WordOutline {
  /** Its tags, as the Word layer reads them. */
  tree: unknown[];
  /** `within` has the sections around every use. A name here may turn out to be a slot's. */
  variables: (Omit<Variable, 'slot'> & { within: { name: string; isInverted: boolean }[] })[];
  /** The slots that it names, in the order of their signatures. */
  slots: { name: string; optional: boolean }[];
  details: { slot: string; detail: SignerDetail }[];
  /** A number is a slot's place, from 1. */
  tags: { slot: string | number; type: TaggedType }[];
}

export interface WordFile {
  name: string;
  source: { storageKey: string; size: number; sha256: string };
  outline: WordOutline;
}

export interface WordFilling {
  /** All of them, in order. */
  slots: { name: string; signer: Record<SignerDetail, string> | null }[];
  /** By the key of their variable. */
  values: Map<string, string>;
}

interface Named {
  name: string;
}

export function slotNamed<Slot extends Named>(slots: Slot[], name: string | number): Slot | undefined {
  return typeof name === 'number' ? slots[name - 1] : slots.find((slot) => keyOf(slot.name) === keyOf(name));
}

/** Those that the files name and `slots` lacks, each once. */
export function slotsLackedBy({
  slots,
  files,
}: {
  slots: Named[];
  files: { word?: WordOutline | null }[];
}): WordOutline['slots'] {
  const named = files.flatMap(({ word }) => word?.slots ?? []);
  return named.filter((slot) => !slotNamed(slots, slot.name) && slotNamed(named, slot.name) === slot);
}

export function wordVariables({ variables }: WordOutline, slots: (Named & { optional: boolean })[]): Variable[] {
  return variables.flatMap(({ within, ...variable }): Variable[] => {
    const own = slotNamed(slots, variable.name);
    // Rows inside a slot's section are no list: they are kept or dropped with the slot.
    if (own)
      return (variable.columns ?? []).map((name) => ({ name, required: true, slot: own.optional ? own.name : null }));
    const around = within.map(({ name, isInverted }) => (isInverted ? undefined : slotNamed(slots, name)));
    const optional = around.filter((slot) => slot?.optional);
    const followsSlots = around.length > 0 && around.every(Boolean) && optional.length <= 1;
    return [{ ...variable, required: variable.required || followsSlots, slot: optional[0]?.name ?? null }];
  });
}

/** A filled file is a PDF, and the sheet lists that PDF's hash under this name. */
export const filledName = ({ name }: Pick<WordFile, 'name'>): string => `${name.replace(/\.(docx|pdf)$/i, '')}.pdf`;
