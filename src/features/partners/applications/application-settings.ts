import { Refusal } from '../../../domain/errors.js';
import type { Application, ApplicationRateLimit, Tx } from '../../../platform/database/index.js';
import { assertPlaceExists, lockWorkspace } from '../../workspaces/index.js';

/** What an administrator chooses. */
export type ApplicationSettings = Pick<
  Application,
  'name' | 'description' | 'defaultUnitId' | 'defaultFolderId' | 'keyExpiresAt' | 'active' | 'rateLimit' | 'attachments'
>;

/** What the limit starts at when it is turned on. */
export const STARTING_RATE_LIMIT: ApplicationRateLimit = { requestsPerMinute: 120, creationsPerMinute: 30 };

/** Only what changed is checked, so that a default that was archived meanwhile doesn't block every other edit. */
export async function assertSettingsFit(tx: Tx, application: Application, before: Application | null): Promise<void> {
  const { workspaceId, name, defaultUnitId, defaultFolderId } = application;
  if (name !== before?.name) await assertNameFree(tx, application);
  if (defaultUnitId === before?.defaultUnitId && defaultFolderId === before.defaultFolderId) return;
  if (defaultUnitId !== null) await assertPlaceExists(tx, workspaceId, defaultUnitId, defaultFolderId);
  else if (defaultFolderId !== null) {
    throw new Refusal('unit_required', 'A default folder needs a default unit.', { param: 'default_unit_id' });
  }
}

// The two databases disagree on the case of accented letters, so names are compared here, under the workspace's lock.
async function assertNameFree(tx: Tx, { id, workspaceId, name }: Application): Promise<void> {
  await lockWorkspace(tx, workspaceId);
  const others = await tx
    .selectFrom('applications')
    .select('name')
    .where('workspaceId', '=', workspaceId)
    .where('deletedAt', 'is', null)
    .where('id', '!=', id)
    .execute();
  if (others.some((other) => other.name.toLowerCase() === name.toLowerCase())) {
    throw new Refusal('name_in_use', 'Another application already has this name.', { param: 'name' });
  }
}
