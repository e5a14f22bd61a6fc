import type { SigningOrder } from '../../../../src/domain/envelopes/envelope';
import type { SignerSettings } from '../../../../src/domain/envelopes/signer-settings';

/** A signer or a slot, as its card edits it. */
export interface Entry extends SignerSettings {
  /** Its id, once it is saved. */
  key: string;
  name: string;
  /** In a sequence, it shares a turn with the one before. */
  withPrevious: boolean;
}

export interface Entries<Edited extends Entry> {
  signingOrder: SigningOrder;
  list: Edited[];
}

export function inTurns<Saved extends { routingOrder: number }>(
  saved: Saved[],
  signingOrder: SigningOrder,
): [Saved, withPrevious: boolean][] {
  return saved
    .toSorted((one, other) => one.routingOrder - other.routingOrder)
    .map((one, at, sorted) => [
      one,
      signingOrder === 'sequential' && one.routingOrder === sorted[at - 1]?.routingOrder,
    ]);
}

/** From 1. */
export function turnOf({ list, signingOrder }: Entries<Entry>, index: number): number {
  const shared = signingOrder === 'sequential' ? list.slice(1, index + 1).filter((one) => one.withPrevious) : [];
  return index + 1 - shared.length;
}
