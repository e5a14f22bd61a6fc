import { Refusal } from '../errors.js';
import { type Contact, goesByPhone } from './channels.js';
import type { AssuranceLevel, Signer } from './envelope.js';

type Party = Pick<Signer, 'name' | 'requiredLevel' | 'preSignedBy' | 'encryptedCpf' | 'encryptedBirthDate'>;

export function sameAddress(one: string | null, other: string | null): boolean {
  return one !== null && one.toLowerCase() === other?.toLowerCase();
}

/** A couple may share an address. The same person twice may not, nor may the party who signs by sending. */
export function assertDistinct(signers: (Contact & Pick<Party, 'name' | 'preSignedBy'>)[]): void {
  const preSigned = signers.find((signer) => signer.preSignedBy);
  const seen = new Set<string>();
  signers.forEach((signer, index) => {
    const param = `signers[${index}]`;
    const identities = [signer.email, goesByPhone(signer.channel) && signer.phone]
      .filter(Boolean)
      .map((address) => `${signer.name.replace(/\s+/g, ' ')}\n${address}`.toLowerCase());
    if (preSigned && signer !== preSigned && sameAddress(signer.email, preSigned.email)) {
      throw new Refusal('duplicate_signer', `${param} has the address of the party who pre-signs.`, { param });
    }
    if (identities.some((identity) => seen.has(identity))) {
      throw new Refusal('duplicate_signer', `${param} has the name and address of an earlier signer.`, { param });
    }
    for (const identity of identities) seen.add(identity);
  });
}

export const DATA_NEEDED: Record<AssuranceLevel, ('document_number' | 'birth_date')[]> = {
  simple: [],
  advanced: ['document_number', 'birth_date'],
  qualified: ['document_number'],
};

export function assertLevelsAttainable(signers: Party[], qualifiedAllowed: boolean): void {
  signers.forEach((signer, index) => {
    const param = `signers[${index}]`;
    if (signer.requiredLevel === 'qualified' && !qualifiedAllowed) {
      const message = `${param} asks for a qualified signature, which this workspace has not turned on.`;
      throw new Refusal('qualified_not_available', message, { param });
    }
    const given = { document_number: signer.encryptedCpf, birth_date: signer.encryptedBirthDate };
    const missing = DATA_NEEDED[signer.requiredLevel].filter((name) => given[name] === null);
    if (missing.length > 0) {
      const message = `${param} needs ${missing.join(' and ')} for the ${signer.requiredLevel} level.`;
      throw new Refusal('assurance_data_missing', message, { param, meta: { missing } });
    }
  });
}
