// An entry may be given the id that a partner's system already sends. Rows always name each other by the stored id.
import { z } from 'zod';
import { line } from '../../../domain/input/input.js';
import { visible } from '../../../domain/input/visible.js';
import type { Queries } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import type { Catalogue } from './references.js';

const asText = (given: unknown): unknown => {
  if (Number.isSafeInteger(given)) return String(given);
  return typeof given === 'string' ? visible(given) : given;
};

/** A whole number is the same id as its digits, and a UUID is the same in either case. */
export const givenId = z.preprocess(
  asText,
  line(64).overwrite((text) => (z.guid().safeParse(text).success ? text.toLowerCase() : text)),
);

type Reference = string | null | undefined;
export type Translate = <Id extends Reference>(id: Id) => Id | string;

const distinct = (ids: Reference[]): string[] => [...new Set(ids.flatMap((id) => id || []))];

/** From the ids that a partner sent to the stored ones. One that names nothing still names nothing. */
export async function storedIds(
  queries: Queries,
  workspaceId: string,
  catalogue: Catalogue,
  sent: Reference[],
): Promise<Translate> {
  const ids = distinct(sent);
  const query = queries.selectFrom(catalogue).select(['id', 'givenId']).where('workspaceId', '=', workspaceId);
  const entries = ids.length > 0 ? await query.where('givenId', 'in', ids).execute() : [];
  return (id) => (id ? (entries.find((entry) => entry.givenId === id)?.id ?? readId(id)) : id);
}

/** From stored ids, of any catalogue, to those that the APIs show. */
export async function shownIds(queries: Queries, workspaceId: string, stored: Reference[]): Promise<Translate> {
  const ids = distinct(stored);
  const [first, ...others] = (['units', 'folders', 'roles', 'attachmentGroups'] as const).map((catalogue) =>
    queries
      .selectFrom<Catalogue>(catalogue)
      .select(['id', 'givenId'])
      .where('workspaceId', '=', workspaceId)
      .where('id', 'in', ids),
  );
  const entries = first && ids.length > 0 ? await first.unionAll(others).execute() : [];
  return (id) => entries.find((entry) => entry.id === id)?.givenId ?? id;
}
