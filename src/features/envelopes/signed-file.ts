import type { Envelope } from '../../domain/envelope.js';
import type { EnvelopeReader, QualifiedSignature } from '../../platform/database/index.js';
import { sha256Hex } from '../../platform/secrets.js';
import type { Storage, StoredFile } from '../../platform/storage/index.js';

/** In the order in which they were appended to the sealed file. */
export async function findQualifiedSignatures(
  queries: EnvelopeReader,
  envelope: Envelope,
): Promise<QualifiedSignature[]> {
  if (!envelope.seal?.qualified) return [];
  const signatures = queries.selectFrom('qualifiedSignatures').selectAll().where('envelopeId', '=', envelope.id);
  return signatures.orderBy('position').execute();
}

/** The sealed file and what each signature appended to it, as one PDF. Nobody must sign bytes that were altered. */
export async function readSignedFile(storage: Storage, parts: StoredFile[]): Promise<Buffer> {
  const read = async ({ storageKey, sha256 }: StoredFile): Promise<Buffer> => {
    const bytes = await storage.read(storageKey);
    if (sha256Hex(bytes) === sha256) return bytes;
    throw new Error(`The file ${storageKey} in storage is not the one that was signed: its SHA-256 differs.`);
  };
  return Buffer.concat(await Promise.all(parts.map(read)));
}
