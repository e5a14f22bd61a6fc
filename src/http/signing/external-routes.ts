import { Refusal } from '../../domain/errors.js';
import { handedOutFile, handOutFile, takeSignedFile } from '../../features/signing/index.js';
import { withSpooledBody } from '../bodies.js';
import { downloadAnswer } from '../files.js';
import type { Route } from '../route.js';
import { presentReceipt } from './present.js';
import { offerFrom, qualifiedOfferShape } from './qualified-routes.js';
import { signingRoute } from './route.js';

const start = signingRoute({
  method: 'POST',
  path: '/external/start',
  body: qualifiedOfferShape.omit({ name: true, signature: true, values: true }),
  async handle({ context, caller: token, request, body }) {
    await handOutFile(context, token, async () => offerFrom(await body(), request));
    return { url: `${context.settings.publicUrl}/api/signing/${token}/external/file` };
  },
});

export const handedOutFileRoute: Route<string> = signingRoute({
  method: 'GET',
  path: '/external/file',
  handle: async ({ context, caller: token, reply }) => downloadAnswer(reply, await handedOutFile(context, token)),
});

function tooLarge(maxBytes: number): Refusal {
  const message = `The signed file may have at most ${maxBytes} bytes. Sign the file that was handed out, and add nothing else.`;
  return new Refusal('file_too_large', message, { meta: { max_bytes: maxBytes } });
}

const signed = signingRoute({
  method: 'PUT',
  path: '/external/signed',
  async handle({ context, caller: token, request }) {
    const receipt = await takeSignedFile(context, token, {
      connection: request.client,
      withUpload: (maxBytes, use) => withSpooledBody(request, maxBytes, () => tooLarge(maxBytes), use),
    });
    return presentReceipt(receipt);
  },
});

export const EXTERNAL_ROUTES = [start, signed];
