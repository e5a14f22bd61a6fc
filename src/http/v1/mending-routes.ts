import { z } from 'zod';
import * as input from '../../domain/input/input.js';
import { correctForPartner, extendForPartner } from '../../features/envelopes/index.js';
import { CORRECTION_EFFECTS, CORRECTION_REFUSALS, correctionShape, identityFrom } from '../correction-shape.js';
import { envelopeShape, showEnvelope } from './envelope-shape.js';
import { v1Route } from './route.js';

const correct = v1Route({
  operationId: 'correctSigner',
  summary: 'Correct a signer who has not signed',
  description: `${CORRECTION_EFFECTS} The answer has the new link in \`signing_url\`.`,
  method: 'PATCH',
  path: '/envelopes/:id/signers/:signer_id',
  scope: 'envelopes:write',
  idempotency: 'refused',
  body: z.strictObject(correctionShape).meta({
    id: 'Correction',
    description:
      'What is left out is kept. `null` removes an address, phone, CPF or birth date that the signer can do without.',
  }),
  answer: envelopeShape,
  refusals: CORRECTION_REFUSALS,
  async handle({ context, caller, param, body }) {
    const links = await correctForPartner(context, caller, param('id'), param('signer_id'), identityFrom(await body()));
    return showEnvelope(context, caller, param('id'), links);
  },
});

const extend = v1Route({
  operationId: 'extendEnvelope',
  summary: 'Extend the deadline',
  description: "The signers' links follow it. Giving the present deadline again does nothing.",
  method: 'PATCH',
  path: '/envelopes/:id',
  scope: 'envelopes:write',
  idempotency: 'accepted',
  body: z
    .strictObject({
      expires_at: input.instantText.describe(
        "An ISO 8601 time or date, or one with the day first, later than the present one. Without an offset it is read in the workspace's zone.",
      ),
    })
    .meta({ id: 'Extension' }),
  answer: envelopeShape,
  refusals: ['envelope_not_found', 'envelope_closed', 'invalid_state', 'expires_at_in_past'],
  async handle({ context, caller, param, body, reply }) {
    const { replayed } = await extendForPartner(context, caller, param('id'), (await body()).expires_at, caller.claim);
    if (replayed) reply.header('idempotent-replayed', 'true');
    return showEnvelope(context, caller, param('id'));
  },
});

export const mendingRoutes = [extend, correct];
