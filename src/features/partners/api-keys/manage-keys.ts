import type { MemberCaller } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import { checkVersion, type Versioned } from '../../../domain/versions.js';
import { type ApiKey, type Paged, type Queries, readPage, type Tx } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { lockWorkspace, recordAudit, type VerbOf } from '../../workspaces/index.js';
import { createApiKey, type KeyWithToken, MOST_ACTIVE_KEYS, type NewApiKey, newToken } from './create-api-key.js';

export type ListedKey = Omit<ApiKey, 'tokenHash'> & { creatorName: string };

/** Active keys first, and the newest first among them. */
export function listApiKeys(queries: Queries, member: MemberCaller, page: number): Promise<Paged<ListedKey>> {
  const query = queries
    .selectFrom('apiKeys')
    .innerJoin('users', 'users.id', 'apiKeys.createdBy')
    .select(['apiKeys.id', 'apiKeys.name', 'apiKeys.createdAt', 'apiKeys.version', 'users.name as creatorName'])
    .select([
      'workspaceId',
      'tokenEnds',
      'scopes',
      'rateLimitPerSecond',
      'createdBy',
      'lastUsedAt',
      'revokedAt',
      'test',
    ])
    .where('workspaceId', '=', member.workspaceId)
    .orderBy((row) => row('revokedAt', 'is not', null))
    .orderBy('apiKeys.id', 'desc');
  return readPage(query, page);
}

export function issueApiKey(
  { db, clock }: Context,
  member: MemberCaller,
  { name, scopes, test }: Pick<NewApiKey, 'name' | 'scopes' | 'test'>,
): Promise<KeyWithToken> {
  const { workspaceId } = member;
  return db.transact(async (tx) => {
    await assertRoomForKey(tx, workspaceId);
    return createApiKey(tx, member, { workspaceId, createdBy: member.id, name, scopes, test }, clock.now());
  });
}

export async function assertRoomForKey(tx: Tx, workspaceId: string): Promise<void> {
  const { apiAccess } = await lockWorkspace(tx, workspaceId);
  if (!apiAccess) throw new Refusal('api_access_not_in_plan', "The workspace's plan does not include API access.");
  const active = await tx
    .selectFrom('apiKeys')
    .select('id')
    .where('workspaceId', '=', workspaceId)
    .where('revokedAt', 'is', null)
    .execute();
  if (active.length >= MOST_ACTIVE_KEYS) {
    throw new Refusal('too_many_api_keys', `A workspace may have ${MOST_ACTIVE_KEYS} active keys. Revoke one first.`);
  }
}

/** The key stays listed, and its envelopes go on. */
export function revokeApiKey({ db, clock }: Context, member: MemberCaller, seen: Versioned): Promise<ApiKey> {
  return db.transact(async (tx) => {
    const key = await lockActiveKey(tx, member, seen);
    const now = clock.now();
    return saveChange(tx, member, { key, changes: { revokedAt: now }, verb: 'revoked' }, now);
  });
}

/** A new token for the same key, which keeps its envelopes and endpoints. */
export function rollApiKey({ db, clock }: Context, member: MemberCaller, seen: Versioned): Promise<KeyWithToken> {
  return db.transact(async (tx) => {
    const key = await lockActiveKey(tx, member, seen);
    if (key.createdBy !== member.id) {
      throw new Refusal('permission_denied', 'Only its creator may roll a key, since it can pre-sign as them.');
    }
    const { token, stored } = newToken(key.test);
    await tx.insertInto('retiredTokens').values({ tokenHash: key.tokenHash, credentialId: key.id }).execute();
    return { token, key: await saveChange(tx, member, { key, changes: stored, verb: 'rolled' }, clock.now()) };
  });
}

async function lockActiveKey(tx: Tx, { workspaceId }: MemberCaller, seen: Versioned): Promise<ApiKey> {
  const key = await tx
    .selectFrom('apiKeys')
    .selectAll()
    .where((row) => row.and({ id: readId(seen.id), workspaceId }))
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!key) throw new Refusal('not_found', 'There is no such API key.');
  checkVersion(key, seen.version);
  if (key.revokedAt) throw new Refusal('invalid_state', 'The key was revoked.');
  return key;
}

async function saveChange(
  tx: Tx,
  member: MemberCaller,
  { key, changes, verb }: { key: ApiKey; changes: Partial<ApiKey>; verb: VerbOf<'api_key'> },
  now: Date,
): Promise<ApiKey> {
  const { id, workspaceId, name } = key;
  const changed = { ...changes, version: key.version + 1 };
  await tx.updateTable('apiKeys').set(changed).where('id', '=', id).execute();
  await recordAudit(tx, member, { workspaceId, action: `api_key.${verb}`, subjectId: id, details: { name } }, now);
  return { ...key, ...changed };
}
