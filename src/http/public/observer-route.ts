import type { FastifyInstance } from 'fastify';
import { Refusal, type RefusalCode } from '../../domain/errors.js';
import type { Context } from '../../features/context.js';
import { OBSERVER_LINK_PATH, observerDownload } from '../../features/evidence/index.js';
import { downloadAnswer } from '../files.js';
import { type PageWording, plainPage } from '../plain-page.js';

const DEAD_LINK: RefusalCode[] = ['artifact_url_invalid', 'envelope_not_found', 'not_found'];

const WORDING: PageWording = {
  'pt-BR': {
    title: 'Este link não funciona',
    body: 'Ele vale por 30 dias e precisa ser aberto por inteiro, como está no e-mail. Peça uma cópia a quem enviou o documento.',
  },
  en: {
    title: 'This link does not work',
    body: 'It lasts 30 days and must be opened whole, as it is in the e-mail. Ask the sender of the document for a copy.',
  },
};

/** Where the link in an observer's mail leads. A person opens it, so a dead one gets a page. */
export async function observerRoute(app: FastifyInstance, context: Context): Promise<void> {
  app.get<{ Params: { token: string } }>(`${OBSERVER_LINK_PATH}/:token`, async (request, reply) => {
    reply.header('x-robots-tag', 'noindex');
    try {
      const copy = await observerDownload(context, request.params.token);
      return reply.send(await downloadAnswer(reply, copy));
    } catch (error) {
      if (!(error instanceof Refusal && DEAD_LINK.includes(error.code))) throw error;
      request.refusal = error;
      return plainPage(reply, 404, WORDING);
    }
  });
}
