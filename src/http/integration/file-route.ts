import type { FastifyInstance } from 'fastify';
import type { Context } from '../../features/context.js';
import { fileAtSignedPath } from '../../features/evidence/index.js';
import { errorHandler } from '../errors.js';
import { storedFileAnswer } from '../files.js';
import { integrationErrors } from './errors.js';

/** Where the signed URLs of artifacts lead. */
export async function fileRoute(app: FastifyInstance, context: Context): Promise<void> {
  app.setErrorHandler(errorHandler(integrationErrors));
  app.get('/files/*', async (request, reply) => {
    const file = await fileAtSignedPath(context, request.url);
    const presentation = { fileName: file.fileName, mediaType: 'application/pdf' };
    return reply.send(await storedFileAnswer(reply, context.storage, file, presentation));
  });
}
