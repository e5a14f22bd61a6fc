import type { Caller, MemberCaller } from '../../../domain/access/caller.js';
import type { Application, Tx } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { recordAudit } from '../../workspaces/index.js';
import { newApplicationKey } from './application-key.js';
import { type ApplicationSettings, assertSettingsFit } from './application-settings.js';

export type NewApplication = Pick<ApplicationSettings, 'name'> & Partial<ApplicationSettings>;

/** The only time that the key can be seen. */
export interface ApplicationWithKey {
  application: Application;
  key: string;
}

export function createApplication(
  { db, clock }: Context,
  member: MemberCaller,
  given: NewApplication,
): Promise<ApplicationWithKey> {
  return db.transact((tx) => addApplication(tx, member, { ...given, workspaceId: member.workspaceId }, clock.now()));
}

export async function addApplication(
  tx: Tx,
  caller: Caller,
  given: NewApplication & { workspaceId: string },
  now: Date,
): Promise<ApplicationWithKey> {
  const { key, stored } = newApplicationKey();
  const { workspaceId, name } = given;
  const application: Application = {
    id: newId(),
    workspaceId,
    name,
    description: given.description ?? null,
    defaultUnitId: given.defaultUnitId ?? null,
    defaultFolderId: given.defaultFolderId ?? null,
    ...stored,
    keyExpiresAt: given.keyExpiresAt ?? null,
    active: given.active ?? true,
    rateLimit: given.rateLimit ?? null,
    attachments: given.attachments ?? false,
    lastUsedAt: null,
    lastUsedFrom: null,
    createdAt: now,
    deletedAt: null,
    version: 1,
  };
  await assertSettingsFit(tx, application, null);
  await tx.insertInto('applications').values(application).execute();
  const act = { workspaceId, subjectId: application.id, details: { name } };
  await recordAudit(tx, caller, { ...act, action: 'application.created' }, now);
  return { application, key };
}
