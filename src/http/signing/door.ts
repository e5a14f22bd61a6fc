import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Context } from '../../features/context.js';
import { readJson } from '../bodies.js';
import { errorHandler, standardErrors } from '../errors.js';
import { mountRoutes } from '../route.js';
import { SIGNING_ROUTES } from './routes.js';

// Two images of 1 MiB in base64, and the text of the most fields that an envelope takes.
const MAX_BODY_BYTES = 8 * 1024 * 1024;

// The token is the only credential, and no cookie counts here, so a partner's own screen may call from any origin.
const CROSS_ORIGIN = {
  'access-control-allow-origin': '*',
  'access-control-allow-methods': 'GET, POST, PUT, DELETE',
  'access-control-allow-headers': 'content-type, range',
  'access-control-expose-headers': 'accept-ranges, content-range, content-disposition, retry-after, x-request-id',
};

export async function signingDoor(app: FastifyInstance, context: Context): Promise<void> {
  app.setErrorHandler(errorHandler(standardErrors({ artifact_not_ready: 409 })));
  app.addHook('onRequest', async (request, reply) => {
    // Bodies are judged by content, and a browser sends an empty type for a file that it doesn't know, such as HEIC.
    delete request.raw.headers['content-type'];
    reply.headers(CROSS_ORIGIN);
  });
  for (const path of ['/', '/*']) app.options(path, (_request, reply) => reply.code(204).send());
  const door = {
    admit: async (request: FastifyRequest) => (request.params as { token: string }).token,
    readJson: (request: FastifyRequest) => readJson(request, MAX_BODY_BYTES),
  };
  mountRoutes(app, context, door, SIGNING_ROUTES);
}
