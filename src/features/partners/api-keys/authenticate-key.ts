import type { KeyCaller } from '../../../domain/access/caller.js';
import type { Scope } from '../../../domain/access/scopes.js';
import { Refusal } from '../../../domain/errors.js';
import { prepared, type Queries } from '../../../platform/database/index.js';
import { sha256Hex } from '../../../platform/secrets.js';
import { together } from '../../../platform/together.js';
import type { Context } from '../../context.js';

export interface AuthenticatedKey extends KeyCaller {
  scopes: Scope[];
  rateLimitPerSecond: number;
  workspaceName: string;
  timezone: string;
  apiAccess: boolean;
}

const keyByHash = prepared((queries: Queries, { hash }: { hash: string }) =>
  queries
    .selectFrom('apiKeys')
    .innerJoin('workspaces', 'workspaces.id', 'apiKeys.workspaceId')
    .select(['apiKeys.id', 'apiKeys.name', 'workspaceId', 'createdBy', 'scopes', 'rateLimitPerSecond'])
    .select(['workspaces.name as workspaceName', 'timezone', 'apiAccess', 'revokedAt', 'test'])
    .where('tokenHash', '=', hash)
    .compile(),
);

const lookups = together<Awaited<ReturnType<typeof keyByHash>>>();

/** Never cached, so that revoking acts at once on every replica. `onKnown` also hears of a revoked key. */
export async function authenticateKey(
  { db }: Context,
  token: string,
  onKnown: (caller: KeyCaller) => void,
): Promise<AuthenticatedKey> {
  const [found] = await lookups(db, token, () => keyByHash(db.query, { hash: sha256Hex(token) }));
  const key = found && { kind: 'api_key' as const, ...found };
  if (key) onKnown(key);
  if (!key || key.revokedAt) throw new Refusal('api_key_invalid', 'The API key is unknown or was revoked.');
  return key;
}
