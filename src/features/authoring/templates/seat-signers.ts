import { goesByPhone } from '../../../domain/envelopes/channels.js';
import { ASSURANCE_LEVELS } from '../../../domain/envelopes/envelope.js';
import { assertDistinct, DATA_NEEDED } from '../../../domain/envelopes/parties.js';
import { Refusal } from '../../../domain/errors.js';
import { readCpf } from '../../../domain/input/cpf.js';
import { type FixedPerson, keyOf, type Slot } from '../../../domain/templates/templates.js';
import type { Secrets } from '../../../platform/secrets.js';
import type { NewSigner } from '../../envelopes/index.js';
import type { FillingFault, SlotSigner } from './filling.js';

/** A slot that someone fills. */
export interface Seat {
  slot: Slot;
  signer: NewSigner;
  /** Where the request names them. */
  param: string;
}

const PROPERTY_OF = { document_number: 'cpf', birth_date: 'birthDate' } as const;

/** The envelope's signers, in the order of the slots. */
export function seatSigners(secrets: Secrets, slots: Slot[], given: SlotSigner[], faults: FillingFault[]): Seat[] {
  const claims = claimSlots(slots, given, faults);
  const seats = slots.flatMap((slot): Seat[] => {
    if (slot.person) return [{ slot, signer: inSlot(slot, revealed(secrets, slot.person)), param: 'signers' }];
    const claim = claims.get(slot);
    if (claim) return [{ slot, signer: inSlot(slot, claim.signer), param: claim.param }];
    if (!slot.optional) faults.push(emptySlot(slot.name, `The slot "${slot.name}" needs a signer.`));
    return [];
  });
  if (seats.length === 0 && faults.length === 0) {
    faults.push({ code: 'signers_required', message: 'At least one slot needs a signer.', param: 'signers' });
  }
  faults.push(...seats.flatMap(faultsOf), ...repeatIn(seats));
  return seats;
}

export function emptySlot(slot: string, message: string): FillingFault {
  return { code: 'slot_missing', message, param: 'signers', slot, property: 'name' };
}

type Claims = Map<Slot, { signer: Omit<SlotSigner, 'slot'>; param: string }>;

function claimSlots(slots: Slot[], given: SlotSigner[], faults: FillingFault[]): Claims {
  const claims: Claims = new Map();
  given.forEach(({ slot: name, ...signer }, index) => {
    const param = `signers[${index}].slot`;
    const slot = slots.find((one) => keyOf(one.name) === keyOf(name));
    if (!slot) {
      const known = slots.map((one) => `"${one.name}"`).join(', ');
      const message = `The template has no slot "${name}". It has ${known}.`;
      faults.push({ code: 'slot_unknown', message, param, slot: name });
    } else if (slot.person || claims.has(slot)) {
      const message = `The slot "${slot.name}" is taken by ${slot.person ? 'its fixed person' : 'an earlier signer'}.`;
      faults.push({ code: 'slot_taken', message, param, slot: slot.name });
    } else claims.set(slot, { signer, param: `signers[${index}]` });
  });
  return claims;
}

function revealed(
  secrets: Secrets,
  { name, email, encryptedCpf, encryptedBirthDate }: FixedPerson,
): Omit<SlotSigner, 'slot'> {
  const birthDate = encryptedBirthDate && secrets.decrypt(encryptedBirthDate);
  return { name, email, birthDate, cpf: encryptedCpf && secrets.decrypt(encryptedCpf) };
}

function inSlot(slot: Slot, given: Omit<SlotSigner, 'slot'>): NewSigner {
  return {
    ...given,
    level: given.level ?? slot.level,
    routingOrder: slot.routingOrder,
    roleId: given.roleId ?? slot.roleId,
    attachmentGroupId: given.attachmentGroupId ?? slot.attachmentGroupId,
  };
}

function refusalFrom(check: () => unknown): Refusal | null {
  try {
    check();
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

function faultsOf({ slot: { name: slot, level: least }, signer, param: at }: Seat): FillingFault[] {
  const faults = DATA_NEEDED[signer.level]
    .filter((needed) => !signer[PROPERTY_OF[needed]])
    .map((needed): FillingFault => {
      const message = `The signer of "${slot}" needs ${needed} for the ${signer.level} level.`;
      return { code: 'assurance_data_missing', message, param: `${at}.${needed}`, slot, property: PROPERTY_OF[needed] };
    });
  const address = goesByPhone(signer.channel) ? 'phone' : 'email';
  if (!signer[address]) {
    const message = `${at}.${address} is required.`;
    faults.push({ code: 'invalid_parameter', message, param: `${at}.${address}`, slot, property: address });
  }
  const param = `${at}.document_number`;
  const badCpf = refusalFrom(() => signer.cpf && readCpf(signer.cpf, param));
  if (badCpf) faults.push({ code: badCpf.code, message: badCpf.message, param, slot, property: 'cpf' });
  if (ASSURANCE_LEVELS.indexOf(signer.level) < ASSURANCE_LEVELS.indexOf(least)) {
    const message = `${at}.assurance_level is lower than that of the slot "${slot}", which is ${least}.`;
    faults.push({ code: 'invalid_parameter', message, param: `${at}.assurance_level`, slot, property: 'level' });
  }
  return faults;
}

/** Fixed people come first, so that the blame falls on a signer whom the sender can change. */
function repeatIn(seats: Seat[]): FillingFault[] {
  const ordered = seats.toSorted((one, other) => Number(!one.slot.person) - Number(!other.slot.person));
  const parties = ordered.map(({ signer: { name, channel, email = null, phone = null } }) => {
    return { name, channel: channel ?? 'email', email, phone, preSignedBy: null };
  });
  if (!refusalFrom(() => assertDistinct(parties))) return [];
  const repeated = ordered.find((_, index) => refusalFrom(() => assertDistinct(parties.slice(0, index + 1))));
  if (!repeated) return [];
  const slot = repeated.slot.name;
  const message = `The signer of "${slot}" has the name and address of another slot's.`;
  return [{ code: 'duplicate_signer', message, param: repeated.param, slot, property: 'name' }];
}
