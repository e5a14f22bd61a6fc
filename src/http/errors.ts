import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { Refusal, type RefusalCode } from '../domain/errors.js';
import { PdfRefusal } from '../pdf/index.js';
import { isOutage } from '../platform/outages.js';
import { DamagedFile } from '../platform/storage/index.js';
import { STATUS_OF } from './statuses.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Why the request was refused, for the logs. */
    refusal: Refusal | null;
  }
}

/** How one door spells a refusal. */
export type ErrorFormat = (refusal: Refusal, requestId: string) => { status: number; body: unknown };

const TYPES: Record<number, string> = {
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  409: 'conflict_error',
  410: 'gone_error',
  412: 'conflict_error',
  422: 'validation_error',
  429: 'rate_limit_error',
  500: 'api_error',
  503: 'api_error',
};

/** The Envelope API's shape, which the signing routes and the console share. */
export function standardErrors(statuses: Partial<Record<RefusalCode, number>> = {}): ErrorFormat {
  return ({ code, message, param, meta }, requestId) => {
    const status = statuses[code] ?? STATUS_OF[code];
    const type = TYPES[status] ?? 'invalid_request_error';
    return { status, body: { error: { type, code, message, param, meta, request_id: requestId } } };
  };
}

function refusalFor(error: Error, request: FastifyRequest): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof PdfRefusal) return new Refusal(error.code, error.message);
  const { statusCode = 500, code } = error as FastifyError;
  if (code === 'FST_ERR_BAD_URL') return new Refusal('invalid_parameter', 'The URL is not percent-encoded properly.');
  if (statusCode < 500) return new Refusal('invalid_parameter', `The request could not be read: ${error.message}.`);
  request.log.error({ err: error }, 'A request failed');
  if (error instanceof DamagedFile)
    return new Refusal('internal_error', 'A stored file is damaged or missing, and must be put back from a backup.');
  if (!isOutage(error))
    return new Refusal('internal_error', 'The server failed. Quote the request id to its operator.');
  return new Refusal('unavailable', 'The database or the storage is unavailable. Try again shortly.', {
    meta: { retry_after_seconds: 5 },
  });
}

export function errorHandler(
  format: ErrorFormat,
): (error: Error, request: FastifyRequest, reply: FastifyReply) => void {
  return (error, request, reply) => {
    const refusal = refusalFor(error, request);
    request.refusal = refusal;
    const { status, body } = format(refusal, request.id);
    const wait = refusal.meta?.retry_after_seconds;
    if (wait) reply.header('retry-after', wait);
    for (const name of ['content-disposition', 'content-range', 'content-length']) reply.removeHeader(name);
    void reply.code(status).header('x-request-id', request.id).type('application/json').send(body);
  };
}

export function routeNotFound(): never {
  throw new Refusal('route_not_found', 'There is no such route, or it does not take this method.');
}

export function rateLimited(seconds: number, message: string): Refusal {
  return new Refusal('rate_limited', `${message} Wait ${seconds} s.`, { meta: { retry_after_seconds: seconds } });
}
