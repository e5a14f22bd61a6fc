import { turnOf } from '../../editor/parties';
import type { TypedIdentity } from '../../envelopes/identity-fields';
import type { Body } from '../../kit/api';
import type { Slot, Template } from '../types';

export const FILLERS = ['always', 'optional', 'fixed'] as const;

export interface EditedSlot extends Record<'name' | 'roleId' | 'attachmentGroupId', string> {
  /** The slot's id, once it is saved. */
  key: string;
  filler: (typeof FILLERS)[number];
  level: Slot['level'];
  /** In a sequence, it shares a turn with the one before. */
  withPrevious: boolean;
  /** Counts only when `filler` is `fixed`. */
  person: Pick<TypedIdentity, 'name' | 'email' | 'cpf' | 'birthDate'>;
}

export interface EditedSlots {
  signingOrder: Template['signingOrder'];
  list: EditedSlot[];
}

const NOBODY = { name: '', email: '', cpf: '', birthDate: '' };

export function newSlot(key: string): EditedSlot {
  const unchosen = { name: '', roleId: '', attachmentGroupId: '' };
  return { key, ...unchosen, filler: 'always', level: 'simple', withPrevious: false, person: NOBODY };
}

export function slotsOf({ slots, signingOrder }: Template): EditedSlots {
  const list = slots
    .toSorted((one, other) => one.routingOrder - other.routingOrder)
    .map(
      ({ id, name, level, optional, person, ...slot }, index, sorted): EditedSlot => ({
        key: id,
        name,
        level,
        filler: person ? 'fixed' : optional ? 'optional' : 'always',
        roleId: slot.roleId ?? '',
        attachmentGroupId: slot.attachmentGroupId ?? '',
        withPrevious: signingOrder === 'sequential' && slot.routingOrder === sorted[index - 1]?.routingOrder,
        person: { ...NOBODY, name: person?.name ?? '', email: person?.email ?? '' },
      }),
    );
  return { signingOrder, list: list.length > 0 ? list : [newSlot('first')] };
}

/** A new card that was left blank is no slot. A saved one has fields to lose, so its blank name is refused instead. */
export function filledSlots(list: EditedSlot[], stored: Template): EditedSlot[] {
  return list.filter(
    ({ key, name, filler }) => name.trim() || filler === 'fixed' || stored.slots.some(({ id }) => id === key),
  );
}

export function bodyOf({ signingOrder, list }: EditedSlots, stored: Template): Body<'PUT /templates/:id/slots'> {
  const filled = filledSlots(list, stored);
  const slots = filled.map(({ key, name, level, filler, person, ...slot }, index) => {
    // Blank keeps what the server holds.
    const [cpf, birthDate] = [person.cpf, person.birthDate].map((value) => (value === '' ? undefined : value));
    return {
      id: stored.slots.find(({ id }) => id === key)?.id,
      name,
      level,
      optional: filler === 'optional',
      routingOrder: turnOf({ signingOrder, list: filled }, index),
      roleId: slot.roleId || null,
      attachmentGroupId: slot.attachmentGroupId || null,
      person: filler === 'fixed' ? { name: person.name, email: person.email, cpf, birthDate } : null,
    };
  });
  return { signingOrder, slots };
}
