import type { Readable } from 'node:stream';
import { type SelectQueryBuilder, sql } from 'kysely';
import { DateTime } from 'luxon';
import type { MemberCaller } from '../../../domain/access/caller.js';
import { csvStream } from '../../../platform/csv.js';
import { type AuditEntry, type Paged, type Queries, readPage, type Tables } from '../../../platform/database/index.js';
import { type AuditArea, actionsIn } from './actions.js';
import { type DescribedEntry, describeEntry, type Reader, WORDING } from './describe-entry.js';

const BATCH = 500;
const ACTOR_ID = sql<string>`actor ->> 'id'`;

export interface AuditReading extends Reader {
  area?: AuditArea;
  /** A user's id: what they did, and what was done to their account or access. */
  person?: string;
  from?: Date;
  until?: Date;
  /** Which of these envelopes the reader may not open. */
  closedAmong(envelopeIds: string[]): Promise<Set<string>>;
}

type Entries = SelectQueryBuilder<Tables, 'auditEntries', AuditEntry>;

function selectEntries(
  queries: Queries,
  { workspaceId }: MemberCaller,
  { area, person, from, until }: AuditReading,
): Entries {
  let query = queries.selectFrom('auditEntries').selectAll().where('workspaceId', '=', workspaceId);
  if (area) query = query.where('action', 'in', actionsIn(area));
  if (person) query = query.where((row) => row(ACTOR_ID, '=', person).or('subjectId', '=', person));
  if (from) query = query.where('at', '>=', from);
  if (until) query = query.where('at', '<=', until);
  return query.orderBy('id', 'desc');
}

/** An envelope's name here is its verification code, with which the public page would tell its title and parties. */
async function describeAll(entries: AuditEntry[], reading: AuditReading): Promise<DescribedEntry[]> {
  const ids = entries.flatMap(({ action, subjectId }) => (action.startsWith('envelope.') && subjectId) || []);
  const closed = await reading.closedAmong(ids);
  return entries.map((entry) => {
    const { subjectId, details } = entry;
    const isClosed = subjectId && closed.has(subjectId);
    return describeEntry(isClosed ? { ...entry, details: { ...details, name: subjectId } } : entry, reading);
  });
}

/** Newest first. */
export async function listAudit(
  queries: Queries,
  member: MemberCaller,
  reading: AuditReading,
  page: number,
): Promise<Paged<DescribedEntry>> {
  const found = await readPage(selectEntries(queries, member, reading), page);
  return { ...found, items: await describeAll(found.items, reading) };
}

/** Everyone in the log, former members too, by the name that they last acted under. */
export async function listAuditedPeople(
  queries: Queries,
  { workspaceId }: MemberCaller,
): Promise<{ id: string; name: string }[]> {
  const lastOfEach = queries
    .selectFrom('auditEntries')
    .select(({ fn }) => fn.max('id').as('id'))
    .where('workspaceId', '=', workspaceId)
    .where(sql`actor ->> 'type'`, '=', 'member')
    .groupBy(ACTOR_ID);
  const people = await queries
    .selectFrom('auditEntries')
    .select([ACTOR_ID.as('id'), sql<string>`actor ->> 'name'`.as('name')])
    .where('auditEntries.id', 'in', lastOfEach)
    .execute();
  return people.sort((one, other) => one.name.localeCompare(other.name, 'pt-BR'));
}

async function* rowsOf(entries: Entries, reading: AuditReading): AsyncIterable<unknown[]> {
  let batch = await entries.limit(BATCH).execute();
  for (let last = batch.at(-1); last; last = batch.at(-1)) {
    for (const { at, who, address, sentence, action, subjectId, details } of await describeAll(batch, reading)) {
      const time = DateTime.fromJSDate(at, { zone: reading.timezone }).toFormat("yyyy-MM-dd'T'HH:mm:ssZZ");
      const { name, ...facts } = details;
      yield [time, who, address, sentence, action, name, subjectId, Object.keys(facts).length > 0 ? facts : null];
    }
    batch = await entries.where('id', '<', last.id).limit(BATCH).execute();
  }
}

/** All that the filter finds, read in batches. */
export function exportAudit(
  queries: Queries,
  member: MemberCaller,
  reading: AuditReading,
): { fileName: string; content: Readable } {
  const { fileName, ...layout } = WORDING[reading.locale].csv;
  return { fileName, content: csvStream(rowsOf(selectEntries(queries, member, reading), reading), layout) };
}
