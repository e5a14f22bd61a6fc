import type { MemberCaller } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import { type Application, type Paged, type Queries, readPage } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';

type Workspaced = Pick<MemberCaller, 'workspaceId'>;

export async function findApplication(
  queries: Queries,
  { workspaceId }: Workspaced,
  applicationId: string,
  lock?: 'lock',
): Promise<Application> {
  const query = queries
    .selectFrom('applications')
    .selectAll()
    .where((row) => row.and({ id: readId(applicationId), workspaceId }))
    .where('deletedAt', 'is', null);
  const application = await (lock ? query.forNoKeyUpdate() : query).executeTakeFirst();
  if (!application) throw new Refusal('not_found', 'There is no such application.');
  return application;
}

export function listApplications(
  queries: Queries,
  { workspaceId }: Workspaced,
  page: number,
): Promise<Paged<Application>> {
  const query = queries
    .selectFrom('applications')
    .selectAll()
    .where('workspaceId', '=', workspaceId)
    .where('deletedAt', 'is', null);
  return readPage(query.orderBy('id', 'desc'), page);
}
