import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { MemberCaller, SystemCaller } from '../../../domain/access/caller.js';
import { MOST_EMBED_ORIGINS, type OriginFault, readOrigin } from '../../../domain/access/embedding.js';
import { Refusal } from '../../../domain/errors.js';
import { line } from '../../../domain/input/input.js';
import { checkVersion } from '../../../domain/versions.js';
import type { Queries } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import { sha256Hex } from '../../../platform/secrets.js';
import type { Context } from '../../context.js';
import { recordAudit } from '../audit/index.js';

const FAULTS: Record<OriginFault, string> = {
  unreadable: 'must be the address of a site, such as https://app.example.com',
  wildcard: 'must name one site, with no wildcard',
  not_https: 'must start with https://, unless it is on localhost',
};

const origin = line(2048).transform((text, context) => {
  const read = readOrigin(text);
  if ('origin' in read) return read.origin;
  context.addIssue(FAULTS[read.fault]);
  return z.NEVER;
});

export const embedOriginsInput = z
  .array(origin)
  .max(MOST_EMBED_ORIGINS)
  .transform((origins) => [...new Set(origins)]);

export interface OriginsChange {
  workspaceId: string;
  origins: string[];
  /** The workspace's, as a member last saw it. */
  version?: number;
}

export function replaceEmbedOrigins(
  { db, clock }: Context,
  caller: MemberCaller | SystemCaller,
  { workspaceId, origins, version }: OriginsChange,
): Promise<void> {
  return db.transact(async (tx) => {
    const before = await tx
      .selectFrom('workspaces')
      .select(['id', 'name', 'version', 'embedOrigins'])
      .where('id', '=', readId(workspaceId))
      .forNoKeyUpdate()
      .executeTakeFirst();
    if (!before) throw new Refusal('not_found', 'There is no workspace with this id.');
    const { id, name, embedOrigins } = before;
    if (version !== undefined) checkVersion(before, version);
    if (isDeepStrictEqual(origins, embedOrigins)) return;
    await tx
      .updateTable('workspaces')
      .set({ embedOrigins: origins, version: before.version + 1 })
      .where('id', '=', id)
      .execute();
    const details = {
      name,
      origins_added: origins.filter((each) => !embedOrigins.includes(each)),
      origins_removed: embedOrigins.filter((each) => !origins.includes(each)),
    };
    await recordAudit(tx, caller, { workspaceId: id, action: 'workspace.origins_changed', details }, clock.now());
  });
}

/** A dead link counts too, so that its page can say in the frame why it is dead. */
export async function embedOriginsOfLink(queries: Queries, token: string): Promise<string[]> {
  const found = await queries
    .selectFrom('signingLinks')
    .innerJoin('envelopes', 'envelopes.id', 'signingLinks.envelopeId')
    .innerJoin('workspaces', 'workspaces.id', 'envelopes.workspaceId')
    .select('embedOrigins')
    .where('tokenHash', '=', sha256Hex(token))
    .executeTakeFirst();
  return found?.embedOrigins ?? [];
}
