import { SYSTEM } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import type { ApiKey, Queries } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { changeDetails, recordAudit } from '../../workspaces/index.js';

/** For the operator, who sees every workspace. */
export function listActiveKeys(queries: Queries): Promise<ApiKey[]> {
  return queries.selectFrom('apiKeys').selectAll().where('revokedAt', 'is', null).orderBy('id').execute();
}

export function changeKeyLimit({ db, clock }: Context, keyId: string, rateLimitPerSecond: number): Promise<ApiKey> {
  return db.transact(async (tx) => {
    const before = await tx
      .selectFrom('apiKeys')
      .selectAll()
      .where('id', '=', readId(keyId))
      .where('revokedAt', 'is', null)
      .forNoKeyUpdate()
      .executeTakeFirst();
    if (!before) throw new Refusal('not_found', 'There is no active API key with this id.');
    const { id: subjectId, workspaceId, name } = before;
    const changes = { rateLimitPerSecond, version: before.version + 1 };
    await tx.updateTable('apiKeys').set(changes).where('id', '=', subjectId).execute();
    const details = { name, ...(await changeDetails(tx, before, { rateLimitPerSecond })) };
    await recordAudit(tx, SYSTEM, { workspaceId, action: 'api_key.limit_changed', subjectId, details }, clock.now());
    return { ...before, ...changes };
  });
}
