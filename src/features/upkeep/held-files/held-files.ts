import { type SelectQueryBuilder, sql } from 'kysely';
import { wordFileOf } from '../../../domain/templates/templates.js';
import type { Queries, Tables } from '../../../platform/database/index.js';

/** A stored file, and whose it is. */
export interface HeldFile {
  storageKey: string;
  size: number | null;
  /** Null for a logo or a ZIP that was stored without one. */
  sha256: string | null;
  workspaceId: string;
  holder: 'envelope' | 'template' | 'bulk_send' | 'logo';
  holderId: string;
  holderName: string;
}

type Source = SelectQueryBuilder<{ held: HeldFile }, 'held', HeldFile>;

const ENVELOPE_TABLES = [
  'artifacts',
  'envelopeFiles',
  'attachments',
  'qualifiedSignatures',
  'printoutSources',
] as const;
/** Those that keep a converted file's upload, and the column that names the envelope. */
const UPLOAD_TABLES = [
  ['envelopeFiles', 'envelopeId'],
  ['removedFiles', 'subjectId'],
] as const;
const TEMPLATE_UPLOAD_TABLES = [
  ['templateFiles', 'templateId'],
  ['removedFiles', 'subjectId'],
] as const;

/** One for each table that names files. A new such table needs a line here, and an index on its key. */
function sourcesIn(queries: Queries): Source[] {
  const holder = (name: HeldFile['holder']) => sql.lit(name).as('holder');
  const selects: SelectQueryBuilder<Tables, never, object>[] = [
    ...ENVELOPE_TABLES.map((table) =>
      queries
        .selectFrom(`${table as 'artifacts'} as file`)
        .innerJoin('envelopes as owner', 'owner.id', 'file.envelopeId')
        .select(['file.storageKey', 'file.size', 'file.sha256', 'owner.workspaceId', holder('envelope')])
        .select(['owner.id as holderId', 'owner.verificationCode as holderName']),
    ),
    ...UPLOAD_TABLES.map(([table, ownerId]) =>
      queries
        .selectFrom(`${table as 'envelopeFiles'} as file`)
        .innerJoin('envelopes as owner', 'owner.id', `file.${ownerId as 'envelopeId'}`)
        .select(['file.uploadStorageKey as storageKey', 'file.uploadSize as size', 'file.uploadSha256 as sha256'])
        .select([
          'owner.workspaceId',
          holder('envelope'),
          'owner.id as holderId',
          'owner.verificationCode as holderName',
        ]),
    ),
    queries
      .selectFrom('templateFiles as file')
      .innerJoin('templates as owner', 'owner.id', 'file.templateId')
      .select(['file.storageKey', 'file.size', 'file.sha256', 'owner.workspaceId', holder('template')])
      .select(['owner.id as holderId', 'owner.name as holderName']),
    queries
      .selectFrom('removedFiles as file')
      .innerJoin('envelopes as owner', 'owner.id', 'file.subjectId')
      .select(['file.storageKey', 'file.size', 'file.sha256', 'owner.workspaceId', holder('envelope')])
      .select(['owner.id as holderId', 'owner.verificationCode as holderName']),
    queries
      .selectFrom('removedFiles as file')
      .innerJoin('templates as owner', 'owner.id', 'file.subjectId')
      .select(['file.storageKey', 'file.size', 'file.sha256', 'owner.workspaceId', holder('template')])
      .select(['owner.id as holderId', 'owner.name as holderName']),
    ...TEMPLATE_UPLOAD_TABLES.map(([table, ownerId]) =>
      queries
        .selectFrom(`${table as 'templateFiles'} as file`)
        .innerJoin('templates as owner', 'owner.id', `file.${ownerId as 'templateId'}`)
        .select(['file.uploadStorageKey as storageKey', 'file.uploadSize as size', 'file.uploadSha256 as sha256'])
        .select(['owner.workspaceId', holder('template'), 'owner.id as holderId', 'owner.name as holderName']),
    ),
    queries
      .selectFrom('bulkSends')
      .select(['archiveStorageKey as storageKey', 'archiveSize as size', 'archiveSha256 as sha256', 'workspaceId'])
      .select([holder('bulk_send'), 'id as holderId', 'templateName as holderName']),
    queries
      .selectFrom('workspaces')
      .select(['logoKey as storageKey', 'logoSize as size', 'logoSha256 as sha256', 'id as workspaceId'])
      .select([holder('logo'), 'id as holderId', 'name as holderName']),
  ];
  return selects.map((select) => queries.selectFrom(select.as('held')).selectAll() as unknown as Source);
}

/** The first files after that key, in the order of their keys. */
export async function findHeldFilesAfter(queries: Queries, storageKey: string, limit: number): Promise<HeldFile[]> {
  const files = new Map<string, HeldFile>();
  for (const source of sourcesIn(queries)) {
    const next = source.where('storageKey', '>', storageKey).orderBy('storageKey').limit(limit);
    for (const file of await next.execute()) files.set(file.storageKey, file);
  }
  return [...files.values()].sort((one, other) => (one.storageKey < other.storageKey ? -1 : 1)).slice(0, limit);
}

export async function findHeldFile(queries: Queries, storageKey: string): Promise<HeldFile | undefined> {
  for (const source of sourcesIn(queries)) {
    const file = await source.where('storageKey', '=', storageKey).limit(1).executeTakeFirst();
    if (file) return file;
  }
  return (await findBulkCopies(queries)).find((file) => file.storageKey === storageKey);
}

/** A bulk send keeps the template as it was checked, whose files the template itself may have dropped. */
async function findBulkCopies(queries: Queries): Promise<HeldFile[]> {
  const copies = await queries
    .selectFrom('bulkSources')
    .innerJoin('bulkSends', 'bulkSends.id', 'bulkSources.bulkSendId')
    .select(['template', 'workspaceId', 'id as holderId', 'templateName as holderName'])
    .where('template', 'is not', null)
    .execute();
  return copies.flatMap(({ template, ...owner }) =>
    (template?.files ?? [])
      .flatMap((file) => [file, wordFileOf(file)?.source ?? []].flat())
      .map(({ storageKey, size, sha256 }) => ({
        storageKey,
        size,
        sha256,
        ...owner,
        holder: 'bulk_send' as const,
      })),
  );
}
