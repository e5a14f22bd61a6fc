import { paragraph } from '../../../domain/input/input.js';
import { visible } from '../../../domain/input/visible.js';
import { LIMITS } from '../../../domain/limits.js';
import { detailText } from '../../../domain/templates/printout.js';
import { keyOf, type Variable } from '../../../domain/templates/templates.js';
import type { VariableBox } from '../../../domain/templates/variable-boxes.js';
import type { Filling, FillingFault } from './filling.js';
import { emptySlot, type Seat } from './seat-signers.js';

/** Text for the page, a title or a message, and whom to blame if it can't go there. */
export interface Value {
  text: string;
  source: Pick<FillingFault, 'param' | 'slot' | 'variable' | 'property'>;
  /** Begins a sentence about it. */
  subject: string;
}

const variableText = paragraph(LIMITS.variableLength);

function sourceOf(variable: string): Omit<Value, 'text'> {
  return { source: { param: `variables.${variable}`, variable }, subject: `The variable "${variable}"` };
}

/** The values that are not blank, by the key of their variable. */
export function readVariables(
  variables: Variable[],
  given: Filling['variables'],
  seats: Seat[],
  faults: FillingFault[],
): Map<string, Value> {
  const known = new Map(variables.map((variable) => [keyOf(variable.name), variable]));
  const values = new Map<string, Value>();
  const refused = new Set<string>();
  for (const [name, typed] of Object.entries(given)) {
    const key = keyOf(name);
    const { source, subject } = sourceOf(known.get(key)?.name ?? name.slice(0, LIMITS.nameLength));
    const read = variableText.safeParse(visible(typed ?? ''));
    if (!known.has(key)) {
      faults.push({ code: 'variable_unknown', message: `${subject} is not one of the template's.`, ...source });
    } else if (!read.success || (read.data && values.has(key))) {
      const cause = read.error?.issues[0]?.message ?? 'is given twice';
      faults.push({ code: 'invalid_parameter', message: `${subject} ${cause}.`, ...source });
      refused.add(key);
    } else if (read.data) values.set(key, { text: read.data, source, subject });
  }
  for (const [key, { name, required, slot }] of known) {
    const { source, subject } = sourceOf(name);
    if (slot !== null && !seats.some((seat) => seat.slot.name === slot)) {
      if (values.has(key)) faults.push(emptySlot(slot, `${subject} goes with the slot "${slot}", which is empty.`));
    } else if (required && !values.has(key) && !refused.has(key)) {
      faults.push({ code: 'variable_missing', message: `${subject} is required.`, ...source });
    }
  }
  return values;
}

export function detailOf({ slot, signer, param }: Seat, property: NonNullable<VariableBox['detail']>): Value {
  const part = property === 'cpf' ? 'document_number' : property;
  return {
    text: detailText(signer, property),
    source: { param: `${param}.${part}`, slot: slot.name, property },
    subject: `The ${part} of the slot "${slot.name}"`,
  };
}

/** Nothing for a box that stays blank, or that vanishes with its slot. */
export function valueIn(
  { name, slotId, detail, required }: VariableBox,
  values: Map<string, Value>,
  seats: Seat[],
  faults: FillingFault[],
): Value | undefined {
  const seat = seats.find(({ slot }) => slot.id === slotId);
  if (slotId && !seat) return undefined;
  if (!seat || !detail) return values.get(keyOf(name));
  const value = detailOf(seat, detail);
  if (value.text) return value;
  const message = `${value.subject} is required, since the template prints it.`;
  if (required) faults.push({ code: 'variable_missing', message, ...value.source });
  return undefined;
}
