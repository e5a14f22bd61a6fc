import type { Sender } from '../../../domain/access/caller.js';
import type { EnvelopeState, EnvelopeStatus } from '../../../domain/envelopes/envelope.js';
import { newestFirst, type Page, type Paging, type Queries } from '../../../platform/database/index.js';
import { visibleTo, withSigners } from './find-envelope.js';

export interface EnvelopeFilter {
  status?: EnvelopeStatus | null;
  createdAfter?: Date | null;
  createdBefore?: Date | null;
}

export async function listEnvelopes(
  queries: Queries,
  sender: Sender,
  { status, createdAfter, createdBefore }: EnvelopeFilter,
  paging: Paging,
): Promise<Page<EnvelopeState>> {
  let query = queries.selectFrom('envelopes').selectAll().where(visibleTo(sender));
  if (status) query = query.where('status', '=', status);
  if (createdAfter) query = query.where('createdAt', '>', createdAfter);
  if (createdBefore) query = query.where('createdAt', '<', createdBefore);
  const { items, nextCursor } = await newestFirst(query, 'id', paging);
  return { items: await withSigners(queries, items), nextCursor };
}
