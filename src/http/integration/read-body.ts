import { isAscii, isUtf8 } from 'node:buffer';
import type { FastifyRequest } from 'fastify';
import iconv from 'iconv-lite';
import { Refusal } from '../../domain/errors.js';
import { admitJson, parseJson, readBody } from '../bodies.js';
import { mediaTypeOf } from '../media-type.js';

const MIB = 1024 * 1024;

export async function readIntegrationJson(request: FastifyRequest, maxFileBytes: number): Promise<unknown> {
  const type = mediaTypeOf(request.headers);
  if (type?.type === 'multipart') throw invalid('The body must be JSON, with the files in base64, and not multipart.');
  // Base64 takes a third more, and its line breaks and a serialiser's escapes take more again.
  const maxBytes = 2 * maxFileBytes + MIB;
  const tooLarge = (): Refusal =>
    new Refusal('payload_too_large', `The body is too large. The decoded files may total ${maxFileBytes} bytes.`);
  const charset = type?.params.get('charset')?.match(/[\w.:-]{1,40}/)?.[0] ?? 'UTF-8';
  const text = decode(await readBody(request, maxBytes, tooLarge), charset);
  await admitJson(text);
  return /\S/.test(text) ? parseJson(text) : {};
}

function invalid(message: string): Refusal {
  return new Refusal('invalid_parameter', message);
}

function decode(bytes: Buffer, charset: string): string {
  // Systems that say Latin-1 write Windows-1252, whose dashes and quotes Latin-1 would take for control characters.
  const encoding = /^(iso[-_]?8859[-_]?1|latin-?1)$/i.test(charset) ? 'windows-1252' : charset;
  if (!iconv.encodingExists(encoding)) throw invalid(`Content-Type names the charset ${charset}, which is not known.`);
  // Any bytes at all decode in a one-byte charset, so this mistake would otherwise store "JoÃ£o".
  if (!/^utf/i.test(charset) && !isAscii(bytes) && isUtf8(bytes)) {
    throw invalid(`The body is in UTF-8, but Content-Type names the charset ${charset}.`);
  }
  const text = iconv.decode(bytes, encoding);
  // The decoder marks a bad byte with U+FFFD, which a sound UTF-8 body may also hold of its own.
  if (/^utf-?8$/i.test(charset) ? isUtf8(bytes) : !text.includes('\ufffd')) return text;
  throw invalid(
    `The body has bytes that do not decode as ${charset}. Name its encoding in Content-Type, as in "application/json; charset=windows-1252".`,
  );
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
