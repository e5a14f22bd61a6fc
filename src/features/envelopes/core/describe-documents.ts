import type { CompiledQuery } from 'kysely';
import type { Envelope } from '../../../domain/envelopes/envelope.js';
import { prepared, type Queries } from '../../../platform/database/index.js';

/** The sealed file, under the name of the first upload. */
export interface SealedDocument {
  name: string;
  size: number;
  sha256: string;
}

function selectDocuments(
  queries: Queries,
  envelopeIds: string[],
): CompiledQuery<SealedDocument & { envelopeId: string }> {
  return queries
    .selectFrom('artifacts')
    .innerJoin('envelopeFiles', 'envelopeFiles.envelopeId', 'artifacts.envelopeId')
    .select(['artifacts.envelopeId', 'envelopeFiles.name', 'artifacts.size', 'artifacts.sha256'])
    .where('artifacts.envelopeId', 'in', envelopeIds)
    .where('artifacts.kind', '=', 'sealed')
    .where('envelopeFiles.position', '=', 0)
    .compile();
}

const documentOf = prepared((queries: Queries, { id }: { id: string }) => selectDocuments(queries, [id]));

export async function sealedDocumentsOf(queries: Queries, envelopes: Envelope[]): Promise<Map<string, SealedDocument>> {
  const [id, ...others] = envelopes.map((envelope) => envelope.id);
  if (!id) return new Map();
  const rows =
    others.length === 0
      ? await documentOf(queries, { id })
      : (await queries.executeQuery(selectDocuments(queries, [id, ...others]))).rows;
  return new Map(rows.map(({ envelopeId, ...document }) => [envelopeId, document]));
}
