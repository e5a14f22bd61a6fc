import type { Readable } from 'node:stream';
import type { SelectQueryBuilder } from 'kysely';
import { DateTime } from 'luxon';
import type { MemberCaller } from '../../../domain/access/caller.js';
import type { Locale } from '../../../domain/envelopes/envelope.js';
import { csvStream } from '../../../platform/csv.js';
import { type AuditEntry, type Paged, type Queries, readPage, type Tables } from '../../../platform/database/index.js';
import { type AuditArea, actionsIn } from './actions.js';
import { type DescribedEntry, describeEntry, WORDING } from './describe-entry.js';

const BATCH = 500;

export interface AuditReading {
  locale: Locale;
  timezone: string;
  area?: AuditArea;
  from?: Date;
  until?: Date;
}

type Entries = SelectQueryBuilder<Tables, 'auditEntries', AuditEntry>;

function selectEntries(queries: Queries, { workspaceId }: MemberCaller, { area, from, until }: AuditReading): Entries {
  let query = queries.selectFrom('auditEntries').selectAll().where('workspaceId', '=', workspaceId);
  if (area) query = query.where('action', 'in', actionsIn(area));
  if (from) query = query.where('at', '>=', from);
  if (until) query = query.where('at', '<=', until);
  return query.orderBy('id', 'desc');
}

/** Newest first. */
export async function listAudit(
  queries: Queries,
  member: MemberCaller,
  reading: AuditReading,
  page: number,
): Promise<Paged<DescribedEntry>> {
  const found = await readPage(selectEntries(queries, member, reading), page);
  return { ...found, items: found.items.map((entry) => describeEntry(entry, reading.locale)) };
}

async function* rowsOf(entries: Entries, { locale, timezone }: AuditReading): AsyncIterable<unknown[]> {
  let batch = await entries.limit(BATCH).execute();
  for (let last = batch.at(-1); last; last = batch.at(-1)) {
    for (const entry of batch) {
      const { at, who, address, sentence, action, subjectId, details } = describeEntry(entry, locale);
      const time = DateTime.fromJSDate(at, { zone: timezone }).toFormat("yyyy-MM-dd'T'HH:mm:ssZZ");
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
