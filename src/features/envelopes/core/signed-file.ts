import type { Envelope } from '../../../domain/envelopes/envelope.js';
import type { EnvelopeReader, QualifiedSignature } from '../../../platform/database/index.js';
import type { Storage, StoredFile } from '../../../platform/storage/index.js';

/** In the order in which they were appended to the sealed file. */
export async function findQualifiedSignatures(
  queries: EnvelopeReader,
  envelope: Envelope,
): Promise<QualifiedSignature[]> {
  if (!envelope.seal?.qualified) return [];
  const signatures = queries.selectFrom('qualifiedSignatures').selectAll().where('envelopeId', '=', envelope.id);
  return signatures.orderBy('position').execute();
}

/** The sealed file and what each signature appended to it, as one PDF. */
export async function readSignedFile(storage: Storage, parts: StoredFile[]): Promise<Buffer> {
  return Buffer.concat(await Promise.all(parts.map((part) => storage.read(part))));
}
