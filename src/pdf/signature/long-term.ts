import { TIMESTAMP_SPACE } from '../../pki/build-cms.js';
import type { Certificate } from '../../pki/certificate.js';
import type { ValidationData } from '../../pki/revocation.js';
import type { PreparedSignature } from '../document/prepared-signature.js';
import { Revision } from '../document/revision.js';
import { reserveTimestamp } from '../document/signature-field.js';
import { signatureFields } from './find-signatures.js';
import { SecurityStore } from './security-store.js';
import { chainsOf, proofsFrom, readableCertificates } from './signature-chains.js';
import type { LongTermFacts } from './types.js';

interface ValidationInput {
  file: Uint8Array;
  data: ValidationData[];
  /** No more data will come, so a signature whose revocation data is lacking gets its entry without it. */
  isLast?: boolean;
}

/**
 * Adds to the document security store, keeping what earlier signers put there, and gives each signature and document
 * time stamp its entry. With no data, a file that has no store gets none. With nothing to add, it stays as it is.
 */
export async function addValidationData({ file, data, isLast }: ValidationInput): Promise<Uint8Array> {
  const revision = await Revision.open(file);
  const store = new SecurityStore(revision);
  for (const each of data) store.add(each);
  if (!store.exists) return file;
  const known = readableCertificates(store.held.certificates.toReversed());
  const proofOf = proofsFrom([...data, store.held]);
  for (const signature of signatureFields(revision.pdf)) {
    if (store.hasEntryFor(signature)) continue;
    const { chains } = chainsOf(revision.pdf, signature, known);
    const proof = proofOf(chains);
    if (chains.length > 0 && (proof.isWhole || isLast)) store.addEntry(signature, proof.data);
  }
  return store.hasGrown ? revision.write().bytes : file;
}

/** What a file has for the long term, around its last signature. */
export async function longTermFacts({ file }: { file: Uint8Array }): Promise<LongTermFacts> {
  const revision = await Revision.open(file);
  const store = new SecurityStore(revision);
  const known = readableCertificates(store.held.certificates.toReversed());
  const signatures = signatureFields(revision.pdf).map((field) => ({
    ...chainsOf(revision.pdf, field, known),
    isDocumentTimestamp: field.isDocumentTimestamp,
    hasEntry: store.hasEntryFor(field),
  }));
  const own = signatures.slice(signatures.findLastIndex(({ isDocumentTimestamp }) => !isDocumentTimestamp));
  const [signer = [], ...stampers] = own.flatMap(({ chains }) => chains);
  const lacking = signatures.flatMap(({ hasEntry, chains }) => (hasEntry ? [] : chains));
  const others = new Map(lacking.map((chain) => [chain[0]?.x509.fingerprint256, chain]));
  for (const [certificate] of [signer, ...stampers]) others.delete(certificate?.x509.fingerprint256);
  const asDer = (chain: Certificate[]): Uint8Array[] => chain.map(({ der }) => Uint8Array.from(der));
  return {
    signer: asDer(signer),
    stampers: stampers.map(asDer),
    others: [...others.values()].map(asDer),
    hasStore: store.exists,
    hasEntries: own.every(({ hasEntry }) => hasEntry),
    declaresIcpBrasil: signatures.some(({ declaresIcpBrasil }) => declaresIcpBrasil),
  };
}

export async function prepareDocumentTimestamp({ file }: { file: Uint8Array }): Promise<PreparedSignature> {
  return reserveTimestamp(await Revision.open(file), TIMESTAMP_SPACE);
}
