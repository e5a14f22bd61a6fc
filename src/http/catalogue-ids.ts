// The ids of units, folders, roles and attachment groups, as both APIs take and show them.
import { z } from 'zod';
import type { Sender } from '../domain/access/caller.js';
import { type Catalogue, givenId, storedIds, type Translate } from '../features/workspaces/index.js';
import type { Queries } from '../platform/database/index.js';
import { numberAsText } from './wire.js';

/** Text that can be no id names nothing, and is refused under the catalogue's own code. Pass it through `withStoredIds`. */
export const catalogueId = z
  .preprocess(numberAsText, z.string())
  .transform((text) => givenId.safeParse(text).data ?? '');

export const shownId = z.string().describe('The id that the entry was given, or else a UUID.');

type Reference = string | null;

interface Naming {
  unit_id?: Reference;
  folder_id?: Reference;
  signers?: { role_id?: Reference; attachment_group_id?: Reference }[] | null;
}

/** A creation's body, naming each entry by its stored id. */
export async function withStoredIds<Body extends Naming>(queries: Queries, caller: Sender, body: Body): Promise<Body> {
  const among = (catalogue: Catalogue, ids: (Reference | undefined)[] = []): Promise<Translate> =>
    storedIds(queries, caller.workspaceId, catalogue, ids);
  const { unit_id, folder_id, signers } = body;
  const unit = await among('units', [unit_id]);
  const folder = await among('folders', [folder_id]);
  const role = await among(
    'roles',
    signers?.map(({ role_id }) => role_id),
  );
  const group = await among(
    'attachmentGroups',
    signers?.map(({ attachment_group_id }) => attachment_group_id),
  );
  return {
    ...body,
    unit_id: unit(unit_id),
    folder_id: folder(folder_id),
    signers: signers?.map((signer) => ({
      ...signer,
      role_id: role(signer.role_id),
      attachment_group_id: group(signer.attachment_group_id),
    })),
  };
}
