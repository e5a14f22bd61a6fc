export type Fault = 'missing' | 'altered';

/** Storage answers, but not with the file that was stored. */
export class DamagedFile extends Error {
  constructor(
    readonly storageKey: string,
    readonly fault: Fault,
  ) {
    super(`The stored file ${storageKey} ${fault === 'missing' ? 'is missing' : 'does not match its SHA-256'}.`);
    this.name = 'DamagedFile';
  }
}

/** Hears of damage before the reader does, and may reject with a better explanation. */
export type DamageWitness = (damage: DamagedFile) => Promise<void>;
