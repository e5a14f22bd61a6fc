import type { FastifyInstance } from 'fastify';
import { SECOND } from '../../domain/time.js';
import type { Metrics } from '../../features/operations/index.js';
import { equalSecrets } from '../../platform/secrets.js';

/** Takes the root instance, so that it sees the requests of every door. */
export function serveMetrics(app: FastifyInstance, metrics: Metrics, token: string): void {
  app.addHook('onResponse', ({ method, routeOptions }, reply, done) => {
    const labels = { method, route: routeOptions.url ?? 'other', status: reply.statusCode };
    metrics.countRequest(labels, reply.elapsedTime / SECOND);
    done();
  });
  app.get('/metrics', async ({ headers }, reply) => {
    if (equalSecrets(headers.authorization?.match(/^bearer +(.+)$/i)?.[1] ?? '', token))
      return reply.type(metrics.contentType).send(await metrics.render());
    return reply
      .code(401)
      .header('www-authenticate', 'Bearer')
      .send('Send CHANCELA_METRICS_TOKEN as a bearer token.\n');
  });
}
