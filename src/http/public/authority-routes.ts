import type { FastifyInstance } from 'fastify';
import { authorityCertificatePem, testAuthorityPem } from '../../features/certificates/index.js';
import type { Context } from '../../features/context.js';

export async function authorityRoutes(app: FastifyInstance, context: Context): Promise<void> {
  app.get('/.well-known/chancela/ca.pem', async (_request, reply) => {
    const pem = await authorityCertificatePem(context);
    return reply.type('application/x-pem-file').send(pem);
  });
  app.get('/.well-known/chancela/test-ca.pem', async (_request, reply) => {
    const pem = await testAuthorityPem(context);
    return reply.type('application/x-pem-file').send(pem);
  });
}
