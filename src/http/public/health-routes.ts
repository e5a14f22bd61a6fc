import type { FastifyInstance } from 'fastify';
import { Refusal } from '../../domain/errors.js';
import { SECOND } from '../../domain/time.js';
import type { Context } from '../../features/context.js';
import { hasWorkspaces } from '../../features/workspaces/index.js';
import type { JobRunner } from '../../platform/jobs/index.js';

export async function healthRoutes(
  app: FastifyInstance,
  { db, storage, settings }: Context,
  jobs?: JobRunner,
): Promise<void> {
  app.get('/healthz', async () => ({ status: 'ok' }));
  app.get('/readyz', async () => {
    if (jobs && jobs.stalledMs() > settings.databaseTimeoutSeconds * SECOND)
      throw new Refusal('unavailable', 'This process has stopped taking jobs.', { meta: { retry_after_seconds: 5 } });
    await Promise.all([hasWorkspaces(db.query), storage.check()]);
    return { status: 'ok' };
  });
}
