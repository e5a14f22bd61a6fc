import type { MemberCaller } from '../../../domain/access/caller.js';
import { changesTo, checkVersion, type Versioned } from '../../../domain/versions.js';
import type { Application } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { changeDetails, recordAudit, type VerbOf } from '../../workspaces/index.js';
import { newApplicationKey } from './application-key.js';
import { type ApplicationSettings, assertSettingsFit } from './application-settings.js';
import type { ApplicationWithKey } from './create-application.js';
import { findApplication } from './find-application.js';

/** Changes the settings that are given. `active: false` ends the application's access and stops its webhooks. */
export function editApplication(
  context: Context,
  member: MemberCaller,
  seen: Versioned,
  settings: Partial<ApplicationSettings>,
): Promise<Application> {
  return changeApplication(context, member, seen, settings, ({ active }) => {
    if (active === undefined) return 'updated';
    return active ? 'activated' : 'deactivated';
  });
}

/** The old key ends at this instant. The expiry stays as it is unless a new one, or null, is given. */
export async function replaceApplicationKey(
  context: Context,
  member: MemberCaller,
  seen: Versioned,
  keyExpiresAt?: Date | null,
): Promise<ApplicationWithKey> {
  const { key, stored } = newApplicationKey();
  const wanted = { ...stored, keyExpiresAt, lastUsedAt: null, lastUsedFrom: null };
  return { application: await changeApplication(context, member, seen, wanted, () => 'key_replaced'), key };
}

/** The row stays, so that its documents and deliveries still say where they came from. */
export async function deleteApplication(context: Context, member: MemberCaller, seen: Versioned): Promise<void> {
  await changeApplication(context, member, seen, { active: false, deletedAt: context.clock.now() }, () => 'deleted');
}

function changeApplication(
  { db, clock }: Context,
  member: MemberCaller,
  seen: Versioned,
  wanted: Partial<Application>,
  verbFor: (changes: Partial<Application>) => VerbOf<'application'>,
): Promise<Application> {
  return db.transact(async (tx) => {
    const before = await findApplication(tx, member, seen.id, 'lock');
    checkVersion(before, seen.version);
    const changes = changesTo(before, wanted);
    if (Object.keys(changes).length === 0) return before;
    const version = before.version + 1;
    const application = { ...before, ...changes, version };
    const { id, workspaceId, name } = application;
    await assertSettingsFit(tx, application, before);
    if (changes.keyHash)
      await tx.insertInto('retiredTokens').values({ tokenHash: before.keyHash, credentialId: id }).execute();
    await tx
      .updateTable('applications')
      .set({ ...changes, version })
      .where('id', '=', id)
      .execute();
    const act = { workspaceId, subjectId: id, details: { name, ...(await changeDetails(tx, before, changes)) } };
    await recordAudit(tx, member, { ...act, action: `application.${verbFor(changes)}` }, clock.now());
    return application;
  });
}
