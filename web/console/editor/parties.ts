import { settingsFrom, settingsOf } from '../../../src/domain/envelopes/signer-settings';
import { identityBody, identityOf, type Person, type TypedIdentity } from '../envelopes/identity-fields';
import { typedOver } from '../envelopes/renaming';
import type { Envelope } from '../envelopes/types';
import type { Body } from '../kit/api';
import { type Entries, type Entry, inTurns, turnOf } from './signer-form/turns';

export interface Party extends TypedIdentity, Entry {
  /** The changes since they were saved. */
  typed: Partial<Party>;
  /** Whether a new name is still the saved person's. Null until the member says. */
  samePerson: boolean | null;
}

export interface Parties extends Entries<Party> {
  /** The user who signs by sending. */
  preSignedBy: string | null;
}

export function newParty(key: string, person: Person = { name: '' }): Party {
  return { key, ...settingsFrom({}), ...identityOf(person), withPrevious: false, typed: {}, samePerson: null };
}

export function changed(party: Party, changes: Partial<Party>): Party {
  return { ...party, ...changes, typed: { ...party.typed, ...changes } };
}

/** As the card shows them and as they are saved: a new person has nothing of the one whose place they took. */
export function settled(party: Party, { signers }: Envelope): Party & { samePerson: boolean } {
  const stored = signers.find(({ id }) => id === party.key);
  if (!stored) return { ...party, samePerson: true };
  const { identity, samePerson } = typedOver(stored, party.typed, party.samePerson);
  return { ...party, ...identity, samePerson };
}

export function isBlank({ name, email, cpf, birthDate, phone }: Party): boolean {
  return [name, email, cpf, birthDate, phone].join('').trim() === '';
}

export function partiesOf({ signers, signingOrder }: Envelope): Parties {
  const invited = signers.filter((one) => !one.preSignedBy);
  const list = inTurns(invited, signingOrder).map(
    ([signer, withPrevious]): Party => ({ ...newParty(signer.id, signer), ...settingsOf(signer), withPrevious }),
  );
  const preSignedBy = signers.find((one) => one.preSignedBy)?.preSignedBy ?? null;
  return { signingOrder, list: list.length > 0 ? list : [newParty('first')], preSignedBy };
}

/** Cards left blank are no signers. */
export function bodyOf(parties: Parties, stored: Envelope, myId: string): Body<'PUT /envelopes/:id/signers'> {
  const { signingOrder, preSignedBy } = parties;
  const list = parties.list.map((party) => settled(party, stored)).filter((party) => !isBlank(party));
  return {
    signingOrder,
    preSigned: preSignedBy === null || preSignedBy === myId ? preSignedBy === myId : undefined,
    signers: list.map((party, index) => ({
      id: stored.signers.find(({ id }) => id === party.key)?.id,
      ...identityBody(party),
      samePerson: party.samePerson,
      ...settingsFrom(party),
      routingOrder: turnOf({ ...parties, list }, index),
    })),
  };
}
