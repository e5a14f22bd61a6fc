import type { FastifyInstance } from 'fastify';
import { Refusal } from '../../domain/errors.js';
import type { Context } from '../../features/context.js';
import { assertVerifyToken, recordReport } from '../../features/messaging/index.js';
import { readBody } from '../bodies.js';
import { asRequestWork } from '../request-work.js';

const PATH = '/api/channels/:id/reports';
const MAX_REPORT_BYTES = 3 * 1024 * 1024;

interface Addressed {
  Params: { id: string };
  Querystring: Record<string, unknown>;
}

const tooLarge = (): Refusal =>
  new Refusal('invalid_parameter', `The body must have at most ${MAX_REPORT_BYTES} bytes.`);

/** Where Meta and Twilio report on the messages that they took. */
export async function channelRoutes(app: FastifyInstance, context: Context): Promise<void> {
  app.get<Addressed>(PATH, async ({ params, query }, reply) => {
    await assertVerifyToken(context, params.id, String(query['hub.verify_token']));
    return reply.type('text/plain').send(String(query['hub.challenge'] ?? ''));
  });
  app.post<Addressed>(PATH, async (request, reply) => {
    await asRequestWork(context, reply, () =>
      recordReport(context, {
        accountId: request.params.id,
        readBody: () => readBody(request, MAX_REPORT_BYTES, tooLarge),
        header: (name) => String(request.headers[name] ?? ''),
      }),
    );
    return reply.send();
  });
}
