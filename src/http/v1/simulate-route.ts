import { z } from 'zod';
import * as input from '../../domain/input/input.js';
import { assertTestKey, simulateSigner } from '../../features/signing/index.js';
import { choice, optional } from '../wire.js';
import { envelopeShape, showEnvelope } from './envelope-shape.js';
import { v1Route } from './route.js';

export const simulateRoute = v1Route({
  operationId: 'simulateSigner',
  summary: 'Sign or decline for a signer, with a test key',
  description:
    'Opens the document and signs or declines, with the webhooks that the signer would cause. Signing fills every ' +
    'field, reaches the level that was asked for, and uploads and verifies a placeholder for each required attachment.',
  method: 'POST',
  path: '/envelopes/:id/signers/:signer_id/simulate',
  scope: 'envelopes:write',
  idempotency: 'accepted',
  body: z
    .strictObject({
      action: choice(['sign', 'decline']),
      reason: optional(input.reason).describe('Why the signer declines.'),
    })
    .meta({ id: 'Simulation' }),
  answer: envelopeShape,
  refusals: [
    'test_key_required',
    'envelope_not_found',
    'signer_not_found',
    'envelope_closed',
    'signer_already_signed',
    'invalid_state',
  ],
  async handle({ context, caller, param, body, request, reply }) {
    assertTestKey(caller);
    const { action, reason } = await body();
    const { replayed } = await simulateSigner(context, caller, {
      envelopeId: param('id'),
      signerId: param('signer_id'),
      action,
      reason: reason || null,
      connection: request.client,
      claim: caller.claim,
    });
    if (replayed) reply.header('idempotent-replayed', 'true');
    return showEnvelope(context, caller, param('id'));
  },
});
