import type { FastifyInstance } from 'fastify';
import { Refusal } from '../../domain/errors.js';
import { SECOND } from '../../domain/time.js';
import type { Context } from '../../features/context.js';
import { hasWorkspaces } from '../../features/workspaces/index.js';
import type { JobRunner } from '../../platform/jobs/index.js';

export async function healthRoutes(
  app: FastifyInstance,
  { db, storage, settings, hold }: Context,
  jobs?: JobRunner,
): Promise<void> {
  app.get('/healthz', async () => ({ status: 'ok' }));
  app.get('/readyz', async () => {
    if (jobs && jobs.stalledMs() > settings.databaseTimeoutSeconds * SECOND)
      throw new Refusal('unavailable', 'This process has stopped taking jobs.', { meta: { retry_after_seconds: 5 } });
    // Being held is no failure, but asking fails when the database is away or is not this process's any more.
    await Promise.all([hasWorkspaces(db.query), hold(), storage.check()]);
    return { status: 'ok' };
  });
}
