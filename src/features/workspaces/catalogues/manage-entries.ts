import type { MemberCaller } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import { changesTo, checkVersion, type Versioned } from '../../../domain/versions.js';
import type { AttachmentGroup, CatalogueEntry, Details, Tables, Tx } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { changeDetails, recordAudit, type VerbOf } from '../audit/index.js';
import { lockWorkspace } from '../core/index.js';
import { assertFits, assertIdFree, type Entry, setArchivedInside } from './entry-rules.js';
import { entryIn, listCatalogue } from './find-entries.js';
import { planRemoval } from './plan-removal.js';
import type { Catalogue } from './references.js';

/** A name; for a folder also its unit and parent, and for an attachment group its items. */
export type NewEntry<Name extends Catalogue> = Omit<Tables[Name], keyof CatalogueEntry> & {
  name: string;
  givenId?: string | null;
};

const NOUNS = { units: 'unit', folders: 'folder', roles: 'role', attachmentGroups: 'attachment_group' } as const;

/** One change to a catalogue. The workspace's lock keeps names apart and the last unit in place. */
function changeCatalogue<Changed extends Entry, Verb extends VerbOf<'unit'>>(
  { db, clock }: Context,
  member: MemberCaller,
  catalogue: Catalogue,
  work: (tx: Tx, now: Date) => Promise<{ entry: Changed; verb: Verb; facts?: Details }>,
): Promise<{ entry: Changed; verb: Verb }> {
  const { workspaceId } = member;
  return db.transact(async (tx) => {
    await lockWorkspace(tx, workspaceId);
    const now = clock.now();
    const { entry, verb, facts } = await work(tx, now);
    const act = { workspaceId, subjectId: entry.id, details: { name: entry.name, ...facts } };
    await recordAudit(tx, member, { ...act, action: `${NOUNS[catalogue]}.${verb}` }, now);
    return { entry, verb };
  });
}

async function seenEntry(tx: Tx, member: MemberCaller, catalogue: Catalogue, seen: Versioned): Promise<Entry> {
  const entry = entryIn(await listCatalogue(tx, member, catalogue), seen.id);
  checkVersion(entry, seen.version);
  return entry;
}

async function save(tx: Tx, catalogue: Catalogue, entry: Entry, changes: Partial<CatalogueEntry>): Promise<Entry> {
  const changed = { ...changes, version: entry.version + 1 };
  await tx.updateTable(catalogue).set(changed).where('id', '=', entry.id).execute();
  return { ...entry, ...changed };
}

export async function createEntry<Name extends Catalogue>(
  context: Context,
  member: MemberCaller,
  catalogue: Name,
  given: NewEntry<Name>,
): Promise<Tables[Name]> {
  const entry: Entry = {
    ...given,
    id: newId(),
    givenId: given.givenId ?? null,
    workspaceId: member.workspaceId,
    archivedAt: null,
    version: 1,
  };
  await changeCatalogue(context, member, catalogue, async (tx) => {
    await assertFits(tx, catalogue, entry);
    await assertIdFree(tx, catalogue, entry);
    await tx.insertInto<Catalogue>(catalogue).values(entry).execute();
    return { entry, verb: 'created' };
  });
  return entry as Tables[Name];
}

/** Changes a name, a given id or a group's items. Envelopes that are already out keep the items they were sent with. */
export async function editEntry<Name extends Catalogue>(
  context: Context,
  member: MemberCaller,
  catalogue: Name,
  seen: Versioned,
  { name, givenId, items }: Partial<Pick<AttachmentGroup, 'name' | 'givenId' | 'items'>>,
): Promise<Tables[Name]> {
  const { entry } = await changeCatalogue(context, member, catalogue, async (tx) => {
    const before = await seenEntry(tx, member, catalogue, seen);
    const changes = changesTo<Entry>(before, { name, givenId, ...(catalogue === 'attachmentGroups' && { items }) });
    if (!before.archivedAt) await assertFits(tx, catalogue, { ...before, ...changes });
    await assertIdFree(tx, catalogue, { ...before, ...changes });
    const facts = await changeDetails(tx, before, changes);
    return { entry: await save(tx, catalogue, before, changes), verb: 'updated', facts };
  });
  return entry as Tables[Name];
}

/**
 * An entry that is in use is archived, so that what names it still can. Any other is deleted. Neither is done
 * while something needs the entry in order to send.
 */
export async function removeEntry(
  context: Context,
  member: MemberCaller,
  catalogue: Catalogue,
  seen: Versioned,
): Promise<'archived' | 'deleted'> {
  const { verb } = await changeCatalogue(context, member, catalogue, async (tx, now) => {
    const entry = await seenEntry(tx, member, catalogue, seen);
    const { outcome, folderIds, blockers } = await planRemoval(tx, member, catalogue, entry.id);
    if (outcome === 'lastUnit') throw new Refusal('invalid_state', 'A workspace needs at least one unit.');
    if (outcome === 'blocked') {
      const message = `These would stop working: ${blockers.map(({ name }) => name).join(', ')}. Change them first.`;
      throw new Refusal('invalid_state', message, { meta: { blockers } });
    }
    if (outcome === 'deleted') {
      await tx
        .deleteFrom(catalogue)
        .where('id', 'in', [entry.id, ...folderIds])
        .execute();
      return { entry, verb: 'deleted' as const };
    }
    if (entry.archivedAt) throw new Refusal('invalid_state', 'The entry is in use, and is already archived.');
    await setArchivedInside(tx, entry, now);
    return { entry: await save(tx, catalogue, entry, { archivedAt: now }), verb: 'archived' as const };
  });
  return verb;
}

export async function restoreEntry(
  context: Context,
  member: MemberCaller,
  catalogue: Catalogue,
  seen: Versioned,
): Promise<void> {
  await changeCatalogue(context, member, catalogue, async (tx) => {
    const entry = await seenEntry(tx, member, catalogue, seen);
    if (!entry.archivedAt) throw new Refusal('invalid_state', 'The entry is not archived.');
    await assertFits(tx, catalogue, entry);
    await setArchivedInside(tx, entry, null);
    return { entry: await save(tx, catalogue, entry, { archivedAt: null }), verb: 'restored' };
  });
}
