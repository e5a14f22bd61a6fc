import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import type { KeyCaller, MemberCaller } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import {
  newestFirst,
  type Page,
  type Paged,
  type Paging,
  type Queries,
  readPage,
  type Tables,
  type Webhook,
} from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import { type Standing, selectStandings } from './standing.js';

/** A key manages its own endpoints. A member manages the console's, and every application's subscriptions. */
export type Manager = KeyCaller | MemberCaller;

export type ShownWebhook = Omit<Webhook, 'encryptedSecret' | 'urlHash'>;

export function shown({ encryptedSecret: _secret, urlHash: _hash, ...webhook }: Webhook): ShownWebhook {
  return webhook;
}

export function managedBy(manager: Manager): (row: ExpressionBuilder<Tables, 'webhooks'>) => Expression<SqlBool> {
  return (row) =>
    manager.kind === 'api_key'
      ? row('webhooks.ownerId', '=', manager.id)
      : row('webhooks.workspaceId', '=', manager.workspaceId).and('webhooks.ownerKind', '<>', 'api_key');
}

function selectLive(queries: Queries, manager: Manager): ReturnType<typeof selectStandings> {
  return selectStandings(queries)
    .where(managedBy(manager))
    .where('webhooks.status', '<>', 'revoked')
    .where('applications.deletedAt', 'is', null);
}

export async function findWebhook(queries: Queries, manager: Manager, id: string, lock?: 'lock'): Promise<Standing> {
  const query = selectLive(queries, manager).where('webhooks.id', '=', readId(id));
  const webhook = await (lock ? query.forNoKeyUpdate('webhooks') : query).executeTakeFirst();
  if (!webhook) throw new Refusal('webhook_not_found', 'There is no such webhook.');
  return webhook;
}

export async function readWebhook(queries: Queries, manager: Manager, id: string): Promise<ShownWebhook> {
  return shown(await findWebhook(queries, manager, id));
}

/** An application's subscriptions or, with none named, the console's own endpoints. Newest first. */
export async function listWebhooks(
  queries: Queries,
  member: MemberCaller,
  { applicationId, page = 1 }: { applicationId?: string; page?: number } = {},
): Promise<Paged<ShownWebhook>> {
  const ownerId = applicationId === undefined ? member.workspaceId : readId(applicationId);
  const query = selectLive(queries, member).where('webhooks.ownerId', '=', ownerId).orderBy('webhooks.id', 'desc');
  const found = await readPage(query, page);
  return { ...found, items: found.items.map(shown) };
}

export async function listKeyEndpoints(queries: Queries, key: KeyCaller, paging: Paging): Promise<Page<ShownWebhook>> {
  const found = await newestFirst(selectLive(queries, key), 'webhooks.id', paging);
  return { ...found, items: found.items.map(shown) };
}
