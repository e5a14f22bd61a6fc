import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Refusal } from '../../domain/errors.js';
import { readShape } from '../../domain/input/shape.js';
import { admitJson, bodyText, parseJson, readBody } from '../bodies.js';
import { mediaTypeOf } from '../media-type.js';
import { noteIgnored } from '../partner-requests.js';
import { unknownFields } from './ignored-fields.js';

const MIB = 1024 * 1024;

/** `schema` is only for the log to name what it would ignore. The caller still has to check the body. */
export async function readIntegrationJson(
  request: FastifyRequest,
  schema: z.ZodType,
  maxFileBytes: number,
): Promise<unknown> {
  if (mediaTypeOf(request.headers)?.type === 'multipart')
    throw new Refusal('invalid_parameter', 'The body must be JSON, with the files in base64, and not multipart.');
  // Base64 takes a third more, and its line breaks and a serialiser's escapes take more again.
  const maxBytes = 2 * maxFileBytes + MIB;
  const tooLarge = (): Refusal =>
    new Refusal('payload_too_large', `The body is too large. The decoded files may total ${maxFileBytes} bytes.`);
  const text = bodyText(request, await readBody(request, maxBytes, tooLarge));
  await admitJson(text);
  const body = /\S/.test(text) ? parseJson(text) : {};
  noteIgnored(request, unknownFields(schema, body));
  return body;
}

/** An empty list has a code of its own, which comes before any other fault of shape. */
export function assertHasItems(body: unknown, name: 'files' | 'signers'): void {
  if (!hasItems(body, name))
    throw new Refusal(`${name}_required`, `${name} must have at least one item.`, { param: name });
}

export function hasItems(body: unknown, name: 'files' | 'signers'): boolean {
  const items = readShape(z.object({ [name]: z.unknown().optional() }), body)[name] ?? [];
  return items !== '' && !(Array.isArray(items) && items.length === 0);
}

/** Takes line breaks, a missing padding and a `data:` prefix. Node's own decoder would skip anything else unnoticed. */
export function decodeBase64(text: string, param: string): Buffer {
  const padded = text.replace(/^data:[^,]{0,300},/i, '').replace(/[\r\n]+/g, '');
  const digits = padded.slice(0, padded.length - (padded.slice(-2).match(/=*$/)?.[0].length ?? 0));
  const stray = digits.search(/[^A-Za-z0-9+/]/);
  const isWhole = digits.length % 4 !== 1 && (digits === padded || padded.length % 4 === 0);
  if (stray < 0 && isWhole) return Buffer.from(digits, 'base64');
  const cause =
    stray < 0 ? 'its length is impossible' : `it has ${JSON.stringify(digits[stray])} after ${stray} digits`;
  throw new Refusal('invalid_base64', `${param} is not base64: ${cause}.`, { param });
}
