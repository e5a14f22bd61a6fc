import { identityBody, identityOf, type Person, type TypedIdentity } from '../envelopes/identity-fields';
import { typedOver } from '../envelopes/renaming';
import type { Envelope, Signer } from '../envelopes/types';
import type { Body } from '../kit/api';

export interface Party extends TypedIdentity, Record<'redirectUrl' | 'roleId' | 'attachmentGroupId', string> {
  /** The signer's id, once they are saved. */
  key: string;
  level: Signer['requiredLevel'];
  locale: NonNullable<Signer['locale']> | '';
  /** In a sequence, they share a turn with the one before. */
  withPrevious: boolean;
  /** The changes since they were saved. */
  typed: Partial<Party>;
  /** Whether a new name is still the saved person's. Null until the member says. */
  samePerson: boolean | null;
}

export interface Parties {
  signingOrder: Envelope['signingOrder'];
  list: Party[];
  /** The user who signs by sending. */
  preSignedBy: string | null;
}

export function newParty(key: string, person: Person = { name: '' }): Party {
  const choices = {
    redirectUrl: '',
    roleId: '',
    attachmentGroupId: '',
    locale: '',
    level: 'simple',
  } as const;
  return { key, ...identityOf(person), ...choices, withPrevious: false, typed: {}, samePerson: null };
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
  const invited = signers.filter((one) => !one.preSignedBy).sort((one, other) => one.routingOrder - other.routingOrder);
  const list = invited.map(
    (signer, index): Party => ({
      ...newParty(signer.id, signer),
      level: signer.requiredLevel,
      redirectUrl: signer.redirectUrl ?? '',
      roleId: signer.roleId ?? '',
      attachmentGroupId: signer.attachmentGroupId ?? '',
      locale: signer.locale ?? '',
      withPrevious: signingOrder === 'sequential' && signer.routingOrder === invited[index - 1]?.routingOrder,
    }),
  );
  const preSignedBy = signers.find((one) => one.preSignedBy)?.preSignedBy ?? null;
  return { signingOrder, list: list.length > 0 ? list : [newParty('first')], preSignedBy };
}

/** From 1. */
export function turnOf(
  { list, signingOrder }: Pick<Parties, 'signingOrder'> & { list: Pick<Party, 'withPrevious'>[] },
  index: number,
): number {
  const shared = signingOrder === 'sequential' ? list.slice(1, index + 1).filter((one) => one.withPrevious) : [];
  return index + 1 - shared.length;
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
      level: party.level,
      redirectUrl: party.redirectUrl.trim() || null,
      roleId: party.roleId || null,
      attachmentGroupId: party.attachmentGroupId || null,
      locale: party.locale || null,
      routingOrder: turnOf({ ...parties, list }, index),
    })),
  };
}
