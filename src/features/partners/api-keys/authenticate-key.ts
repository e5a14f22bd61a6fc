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

/** Never cached, so that revoking acts at once on every replica. `onKnown` also hears of a revoked or rolled key. */
export async function authenticateKey(
  { db }: Context,
  token: string,
  onKnown: (caller: KeyCaller) => void,
): Promise<AuthenticatedKey> {
  const [found] = await lookups(db, token, () => keyByHash(db.query, { hash: sha256Hex(token) }));
  const key = found && { kind: 'api_key' as const, ...found };
  if (key) onKnown(key);
  else await refuseIfRolled(db.query, token, onKnown);
  if (!key || key.revokedAt) throw new Refusal('api_key_invalid', 'The API key is unknown or was revoked.');
  return key;
}

async function refuseIfRolled(queries: Queries, token: string, onKnown: (caller: KeyCaller) => void): Promise<void> {
  const key = await queries
    .selectFrom('retiredTokens')
    .innerJoin('apiKeys', 'apiKeys.id', 'retiredTokens.credentialId')
    .select(['id', 'name', 'workspaceId', 'createdBy', 'test'])
    .where('retiredTokens.tokenHash', '=', sha256Hex(token))
    .executeTakeFirst();
  if (!key) return;
  onKnown({ kind: 'api_key', ...key });
  throw new Refusal('api_key_invalid', 'This token was replaced when its key was rolled. Use the new one.');
}
