import { z } from 'zod';
import * as input from '../../domain/input/input.js';
import { readShape } from '../../domain/input/shape.js';
import { cancelEnvelope, findIdByCreationKey, sendDraft } from '../../features/envelopes/index.js';
import { issueArtifactUrl, URL_KINDS } from '../../features/evidence/index.js';
import { time } from '../wire.js';
import { integrationId } from './creation-shape.js';
import { documentShape, showDocument } from './document-shape.js';
import { integrationRoute } from './route.js';

const getDocument = integrationRoute({
  operationId: 'getDocument',
  summary: 'Read a document',
  method: 'GET',
  path: '/documents/:id',
  answer: documentShape,
  refusals: ['envelope_not_found'],
  handle: ({ context, caller, param }) => showDocument(context, caller, param('id')),
});

const getByIntegrationId = integrationRoute({
  operationId: 'getDocumentByIntegrationId',
  summary: 'Read a document by your own id',
  method: 'GET',
  // A wildcard, because proxies and client libraries decode a %2F before passing it on.
  path: '/documents/by-integration-id/*',
  params: { integrationId: z.string().describe('URL-encoded. It may hold `/`.') },
  answer: documentShape,
  refusals: ['envelope_not_found'],
  async handle({ context, caller, param }) {
    const key = integrationId.safeParse(param('*')).data ?? '';
    return showDocument(context, caller, await findIdByCreationKey(context.db.query, caller, key));
  },
});

const artifactParams = { kind: z.enum(URL_KINDS) };

const getArtifactUrl = integrationRoute({
  operationId: 'getArtifactUrl',
  summary: 'Get a URL for an artifact',
  description:
    'The URL needs no key and lasts five minutes. Changed or late, it gets 403. `sealed` exists from sending, ' +
    '`verification_sheet` from completion (the request waits for it for up to 30 seconds), and `certified` shortly after.',
  method: 'GET',
  path: '/documents/:id/artifacts/:kind/url',
  params: artifactParams,
  answer: z.object({ url: z.url(), expires_at: time }).meta({ id: 'ArtifactUrl' }),
  refusals: ['envelope_not_found', 'artifact_not_ready'],
  async handle({ context, caller, param }) {
    const { kind } = readShape(z.object(artifactParams), { kind: param('kind') });
    const { url, expiresAt } = await issueArtifactUrl(context, caller, param('id'), kind);
    return { url, expires_at: expiresAt.toISOString() };
  },
});

const sendDocument = integrationRoute({
  operationId: 'sendDocument',
  summary: 'Send a draft',
  description:
    'If sealing fails, the answer is still 200, with a `draft` and the reason in `seal_error`. ' +
    'For a document that was already sent it does nothing.',
  method: 'POST',
  path: '/documents/:id/send',
  answer: documentShape,
  refusals: [
    'envelope_quota_exceeded',
    'envelope_not_found',
    'envelope_closed',
    'invalid_state',
    'stale_version',
    'permission_denied',
    'files_required',
    'signers_required',
    'assurance_data_missing',
    'qualified_not_available',
    'channel_not_configured',
    'expires_at_in_past',
  ],
  async handle({ context, caller, param }) {
    const links = await sendDraft(context, caller, param('id'), { onSealFailure: 'keep_draft' });
    return showDocument(context, caller, param('id'), links);
  },
});

const cancelDocument = integrationRoute({
  operationId: 'cancelDocument',
  summary: 'Cancel a document',
  description: 'Ends the links of everyone who has not signed. Signatures already given stay on record.',
  method: 'POST',
  path: '/documents/:id/cancel',
  body: z.object({ reason: input.requiredReason.describe('Joins the trail.') }).meta({ id: 'Cancellation' }),
  answer: documentShape,
  refusals: ['envelope_not_found', 'envelope_closed', 'payload_too_large'],
  async handle({ context, caller, param, body }) {
    await cancelEnvelope(context, caller, param('id'), (await body()).reason);
    return showDocument(context, caller, param('id'));
  },
});

export const documentRoutes = [getDocument, getByIntegrationId, sendDocument, cancelDocument, getArtifactUrl];
