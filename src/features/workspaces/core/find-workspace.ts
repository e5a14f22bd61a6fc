import type { Queries, Tx, Workspace } from '../../../platform/database/index.js';

export function findWorkspace(queries: Queries, workspaceId: string): Promise<Workspace> {
  return queries.selectFrom('workspaces').selectAll().where('id', '=', workspaceId).executeTakeFirstOrThrow();
}

export async function hasWorkspaces(queries: Queries): Promise<boolean> {
  return (await queries.selectFrom('workspaces').select('id').limit(1).execute()).length > 0;
}

/** Serialises changes that depend on what else the workspace has, such as a limit on how many. */
export function lockWorkspace(tx: Tx, workspaceId: string): Promise<Workspace> {
  return tx
    .selectFrom('workspaces')
    .selectAll()
    .where('id', '=', workspaceId)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
}
