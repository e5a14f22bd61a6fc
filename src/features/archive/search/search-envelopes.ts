import type { MemberCaller } from '../../../domain/access/caller.js';
import { readInstant } from '../../../domain/envelopes/deadlines.js';
import type { EnvelopeState, EnvelopeStatus, Origin } from '../../../domain/envelopes/envelope.js';
import type { Queries } from '../../../platform/database/index.js';
import { visibleTo, withSigners } from '../../envelopes/index.js';
import { findWorkspace } from '../../workspaces/index.js';
import { matching } from './matching.js';

export interface EnvelopeFilter {
  trashed: boolean;
  text?: string;
  statuses?: EnvelopeStatus[];
  unitId?: string;
  /** Its subfolders count too. */
  folderId?: string;
  /** Test envelopes are left out unless they are asked for, searched for or in the trash. */
  origin?: Origin | 'test';
  /** Days of creation, in the workspace's zone, both included. */
  from?: string;
  to?: string;
}

const PAGE_SIZE = 25;

/** Newest first. It gives no total, since counting would take longer with every envelope stored. */
export async function searchEnvelopes(
  queries: Queries,
  member: MemberCaller,
  filter: EnvelopeFilter,
  page: number,
): Promise<{ states: EnvelopeState[]; hasMore: boolean }> {
  const { text, statuses, unitId, folderId, origin, from, to } = filter;
  const { id: workspaceId, timezone } = await findWorkspace(queries, member.workspaceId);
  let query = queries
    .selectFrom('envelopes')
    .selectAll()
    .where(visibleTo(member))
    .where('trashedAt', filter.trashed ? 'is not' : 'is', null)
    .where((row) => row.and({ unitId, origin: origin === 'test' ? undefined : origin }));
  if (origin || !(text || filter.trashed)) query = query.where('test', '=', origin === 'test');
  if (statuses) query = query.where('status', 'in', statuses);
  if (folderId) query = query.where('folderId', 'in', await withSubfolders(queries, workspaceId, folderId));
  if (from) query = query.where('createdAt', '>=', readInstant(from, timezone, 'start', 'from'));
  if (to) query = query.where('createdAt', '<=', readInstant(to, timezone, 'end', 'to'));
  if (text) query = query.where(await matching(queries, workspaceId, text));
  const rows = await query
    .orderBy('id', 'desc')
    .limit(PAGE_SIZE + 1)
    .offset((page - 1) * PAGE_SIZE)
    .execute();
  return { states: await withSigners(queries, rows.slice(0, PAGE_SIZE)), hasMore: rows.length > PAGE_SIZE };
}

async function withSubfolders(queries: Queries, workspaceId: string, folderId: string): Promise<string[]> {
  const folders = await queries
    .selectFrom('folders')
    .select(['id', 'parentId'])
    .where('workspaceId', '=', workspaceId)
    .execute();
  const ids = new Set([folderId]);
  for (const parent of ids) for (const { id, parentId } of folders) if (parentId === parent) ids.add(id);
  return [...ids];
}
