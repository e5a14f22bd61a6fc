import { z } from 'zod';
import { Refusal } from '../../domain/errors.js';
import { readShape } from '../../domain/input/shape.js';
import { findCreation } from '../../features/envelopes/index.js';
import { createDocument } from '../../features/partners/index.js';
import { withStoredIds } from '../catalogue-ids.js';
import { noteIgnored } from '../partner-requests.js';
import { creationBody, integrationId, newDocumentOf } from './creation-shape.js';
import { documentShape, showDocument } from './document-shape.js';
import { unusedOfSigners } from './ignored-fields.js';
import { readIntegrationJson } from './read-body.js';
import { integrationRoute } from './route.js';

const identified = z.object({ integration_id: integrationId });

export const createDocumentRoute = integrationRoute({
  operationId: 'createDocument',
  summary: 'Create a document',
  description:
    'With `send_immediately` the files are sealed into one PDF and the invitations go out. If sealing fails, the answer ' +
    'is still 201, with a `draft` and the reason in `seal_error`. A file that is no PDF at all is refused.',
  method: 'POST',
  path: '/documents',
  creates: true,
  body: creationBody,
  status: 201,
  answer: documentShape,
  replay: {
    status: 200,
    headers: { 'X-Idempotent-Replay': 'The `integration_id` was known, and nothing was created or changed.' },
  },
  refusals: [
    'envelope_quota_exceeded',
    'envelope_deleted',
    'files_required',
    'signers_required',
    'unit_required',
    'payload_too_large',
    'invalid_base64',
    'file_not_pdf',
    'duplicate_signer',
    'invalid_document_number',
    'assurance_data_missing',
    'qualified_not_available',
    'channel_not_configured',
    'expires_at_in_past',
    'unit_not_found',
    'folder_not_found',
    'role_not_found',
    'attachment_group_not_found',
  ],
  async handle({ context, caller, request, reply }) {
    const body = await readIntegrationJson(request, creationBody, context.settings.integrationMaxBytes);
    noteIgnored(request, unusedOfSigners(body, caller));
    // A repeat is recognised before anything else in its body is looked at.
    const known = identified.safeParse(body).data?.integration_id;
    const earlier = known ? await findCreation(context.db.query, caller, known) : null;
    const creation =
      earlier ??
      (await createDocument(
        context,
        caller,
        newDocumentOf(await withStoredIds(context.db.query, caller, readCreation(body))),
      ));
    if (creation.replayed) reply.code(200).header('x-idempotent-replay', 'true');
    return showDocument(context, caller, creation.envelopeId, creation.links);
  },
});

function readCreation(body: unknown): z.output<typeof creationBody> {
  const given = readShape(z.object({ files: z.unknown().optional(), signers: z.unknown().optional() }), body);
  for (const name of ['files', 'signers'] as const) {
    const items = given[name] ?? [];
    if (items === '' || (Array.isArray(items) && items.length === 0)) {
      throw new Refusal(`${name}_required`, `${name} must have at least one item.`, { param: name });
    }
  }
  return readShape(creationBody, body);
}
