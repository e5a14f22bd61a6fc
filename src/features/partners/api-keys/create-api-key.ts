import { randomBytes } from 'node:crypto';
import type { Caller } from '../../../domain/access/caller.js';
import type { Scope } from '../../../domain/access/scopes.js';
import type { ApiKey, Tx } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import { sha256Hex } from '../../../platform/secrets.js';
import { recordAudit } from '../../workspaces/index.js';

export interface NewApiKey {
  workspaceId: string;
  createdBy: string;
  name: string;
  scopes: Scope[];
  rateLimitPerSecond?: number;
  test?: boolean;
}

export const MOST_ACTIVE_KEYS = 25;

/** The only time that the token can be seen. */
export interface KeyWithToken {
  key: ApiKey;
  token: string;
}

export function newToken(test: boolean): { token: string; stored: Pick<ApiKey, 'tokenHash' | 'tokenEnds'> } {
  const token = `sk_${test ? 'test' : 'live'}_${randomBytes(24).toString('hex')}`;
  return { token, stored: { tokenHash: sha256Hex(token), tokenEnds: `${token.slice(0, 12)}…${token.slice(-4)}` } };
}

export async function createApiKey(tx: Tx, caller: Caller, given: NewApiKey, now: Date): Promise<KeyWithToken> {
  const test = given.test ?? false;
  const { token, stored } = newToken(test);
  const key: ApiKey = {
    ...given,
    id: newId(),
    ...stored,
    test,
    scopes: [...new Set(given.scopes)],
    rateLimitPerSecond: given.rateLimitPerSecond ?? 10,
    createdAt: now,
    lastUsedAt: null,
    revokedAt: null,
    version: 1,
  };
  await tx.insertInto('apiKeys').values(key).execute();
  const { id: subjectId, workspaceId, name, scopes } = key;
  const action = test ? 'api_key.created_for_tests' : 'api_key.created';
  await recordAudit(tx, caller, { workspaceId, action, subjectId, details: { name, scopes } }, now);
  return { key, token };
}
