import { SYSTEM } from '../../../domain/access/caller.js';
import { SCOPES } from '../../../domain/access/scopes.js';
import { Refusal } from '../../../domain/errors.js';
import type { Queries } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { createApiKey, type KeyWithToken } from './create-api-key.js';
import { assertRoomForKey } from './manage-keys.js';

/** For the operator. It has every scope, and the workspace's owner as its creator. */
export function issueTestKey({ db, clock }: Context, id: string, name: string): Promise<KeyWithToken> {
  return db.transact(async (tx) => {
    const found = tx.selectFrom('workspaces').select(['id', 'ownerId']).where('id', '=', readId(id));
    const workspace = await found.executeTakeFirst();
    if (!workspace) throw new Refusal('not_found', 'There is no workspace with this id.');
    await assertRoomForKey(tx, workspace.id);
    const wanted = { workspaceId: workspace.id, createdBy: workspace.ownerId, name, scopes: [...SCOPES], test: true };
    return createApiKey(tx, SYSTEM, wanted, clock.now());
  });
}

/** A revoked key counts, since its envelopes are still in progress. */
export async function hasTestKey(queries: Queries, workspaceId: string): Promise<boolean> {
  const keys = queries.selectFrom('apiKeys').select('id').where('workspaceId', '=', workspaceId);
  return (await keys.where('test', '=', true).limit(1).execute()).length > 0;
}
