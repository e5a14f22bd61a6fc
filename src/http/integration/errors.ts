import { z } from 'zod';
import type { Refusal, RefusalCode } from '../../domain/errors.js';
import type { ErrorFormat } from '../errors.js';
import { STATUS_OF } from '../statuses.js';

/** What follows `mysign.integration.`. Any other refusal is a rule of the envelope, and keeps its own name. */
const OWN_NAMES: Partial<Record<RefusalCode, string>> = {
  api_key_missing: 'key_missing.unauthorized',
  api_key_invalid: 'key_invalid.unauthorized',
  api_key_expired: 'key_expired.unauthorized',
  unit_required: 'unit_required',
  payload_too_large: 'payload_too_large',
  invalid_base64: 'invalid_base64',
  files_required: 'files_required',
  signers_required: 'signers_required',
  envelope_not_found: 'document_not_found',
  invalid_parameter: 'invalid_request',
  invalid_cursor: 'invalid_cursor',
  https_required: 'https_required',
  rate_limited: 'rate_limited',
  artifact_url_invalid: 'artifact_url_invalid',
  route_not_found: 'route_not_found',
  internal_error: 'internal_error',
  unavailable: 'unavailable',
};

const OWN_STATUSES: Partial<Record<RefusalCode, number>> = {
  invalid_parameter: 422,
  invalid_cursor: 422,
  artifact_not_ready: 409,
  // Both come of sending a draft that a member has worked on meanwhile.
  stale_version: 409,
  permission_denied: 409,
};

export function integrationCode(code: RefusalCode): string {
  return OWN_NAMES[code] ? `mysign.integration.${OWN_NAMES[code]}` : `mysign.document.${code}`;
}

export function integrationStatus(code: RefusalCode): number {
  return OWN_STATUSES[code] ?? STATUS_OF[code];
}

export const integrationErrorShape = z
  .object({
    code: z.string().describe('What to branch on. Codes may be added.'),
    message: z.string().describe('For people. It may change.'),
    details: z
      .array(z.object({ path: z.string(), message: z.string() }))
      .nullable()
      .describe('For `invalid_request`, each part of the request at fault, with `""` for the body as a whole.'),
  })
  .meta({ id: 'Error' });

function detailsOf({ code, meta, param, message }: Refusal): unknown {
  return code === 'invalid_parameter' ? (meta?.faults ?? [{ path: param ?? '', message }]) : null;
}

export const integrationErrors: ErrorFormat = (refusal) => ({
  status: integrationStatus(refusal.code),
  body: { code: integrationCode(refusal.code), message: refusal.message, details: detailsOf(refusal) },
});
