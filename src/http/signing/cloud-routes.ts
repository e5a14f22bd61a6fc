import { z } from 'zod';
import * as input from '../../domain/input/input.js';
import { authorizeCloud, signInCloud } from '../../features/signing/index.js';
import { cpf } from '../wire.js';
import { presentReceipt } from './present.js';
import { offerFrom, qualifiedOfferShape } from './qualified-routes.js';
import { signingRoute } from './route.js';

/** Some providers' codes are whole encrypted tokens. */
const opaque = z.string().min(1).max(8192);

const authorize = signingRoute({
  method: 'POST',
  path: '/qualified/cloud/authorize',
  body: z.strictObject({ provider: input.line(64), document_number: cpf }),
  async handle({ context, caller: token, body }) {
    const { url, ticket } = await authorizeCloud(context, token, async () => {
      const given = await body();
      return { providerId: given.provider, cpf: given.document_number };
    });
    return { authorize_url: url, ticket };
  },
});

const sign = signingRoute({
  method: 'POST',
  path: '/qualified/cloud/sign',
  body: qualifiedOfferShape.extend({ ticket: opaque, code: opaque, state: opaque }),
  async handle({ context, caller: token, request, body }) {
    const receipt = await signInCloud(context, token, async () => {
      const { ticket, code, state, ...given } = await body();
      return { ticket, code, state, offer: offerFrom(given, request), connection: request.client };
    });
    return presentReceipt(receipt);
  },
});

export const CLOUD_ROUTES = [authorize, sign];
