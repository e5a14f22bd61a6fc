import type { Queries } from '../../../platform/database/index.js';

/** Those of the fingerprints whose envelope is out or signed. One that came to nothing may be sent again. */
export async function alreadySent(queries: Queries, fingerprints: string[]): Promise<Set<string | null>> {
  const rows = await queries
    .selectFrom('bulkRows')
    .innerJoin('envelopes', 'envelopes.id', 'bulkRows.envelopeId')
    .select('bulkRows.fingerprint')
    .where('bulkRows.fingerprint', 'in', ['', ...fingerprints])
    .where('bulkRows.envelopeId', 'is not', null)
    .where('envelopes.status', 'not in', ['canceled', 'declined', 'expired'])
    .where('envelopes.deletedAt', 'is', null)
    .execute();
  return new Set(rows.map(({ fingerprint }) => fingerprint));
}
