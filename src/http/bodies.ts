import type { Readable } from 'node:stream';
import type { FastifyRequest } from 'fastify';
import { Refusal } from '../domain/errors.js';
import { keepMemory } from '../platform/admission/index.js';
import { decodeText } from './decode-text.js';
import { mediaTypeOf } from './media-type.js';
import { Spool } from './spool.js';

/** Its bytes, its text, the strings parsed out of that, and what base64 in those decodes to. */
export const COPIES_OF_A_BODY = 4;

export const CHARSET_ADVICE = 'Name its encoding in its Content-Type, as in "; charset=windows-1252".';

// A few bytes of JSON can make an object of a hundred. The most fields that an envelope takes come to about 70,000.
const MAX_JSON_ITEMS = 250_000;
const BYTES_AN_ITEM = 200;

/** What is left of a refused body is dropped as it arrives, which keeps the connection fit to carry the refusal. */
async function* arriving(source: Readable): AsyncIterable<Buffer> {
  try {
    yield* source.iterator({ destroyOnReturn: false });
  } catch {
    throw new Refusal('invalid_parameter', 'The body was cut short.');
  } finally {
    source.resume();
  }
}

/** `read` is called once the whole body has come. */
export async function withSpooledBody<Result>(
  { headers, raw, spoolFolder }: FastifyRequest,
  maxBytes: number,
  tooLarge: () => Refusal,
  read: (body: Spool) => Promise<Result>,
): Promise<Result> {
  if (Number(headers['content-length']) > maxBytes) throw tooLarge();
  const body = new Spool(spoolFolder);
  try {
    for await (const chunk of arriving(raw)) {
      if (body.size + chunk.length > maxBytes) throw tooLarge();
      await body.add(chunk);
    }
    return await read(body);
  } finally {
    await body.close();
  }
}

export function readBody(request: FastifyRequest, maxBytes: number, tooLarge: () => Refusal): Promise<Buffer> {
  return withSpooledBody(request, maxBytes, tooLarge, async (body) => {
    await keepMemory(COPIES_OF_A_BODY * body.size);
    return body.whole();
  });
}

/** Makes room for the objects that the text would give if it were parsed as JSON. */
export function admitJson(text: string, param?: string): Promise<void> {
  let items = 0;
  for (const mark of ',[{') {
    for (let at = text.indexOf(mark); at >= 0 && items <= MAX_JSON_ITEMS; at = text.indexOf(mark, at + 1)) items++;
  }
  if (items <= MAX_JSON_ITEMS) return keepMemory(BYTES_AN_ITEM * items);
  const message = `${param ?? 'The body'} may have at most ${MAX_JSON_ITEMS} commas and opening brackets.`;
  throw new Refusal('invalid_parameter', message, { param });
}

export function bodyText({ headers }: FastifyRequest, bytes: Buffer): string {
  return decodeText(bytes, mediaTypeOf(headers)?.params.get('charset'), { advice: CHARSET_ADVICE });
}

export function parseJson(text: string, param?: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message may quote the text, and with it a CPF.
    const position = (error as Error).message.match(/at position \d+/)?.[0];
    throw new Refusal(
      'invalid_parameter',
      `${param ?? 'The body'} is not valid JSON${position ? ` (${position})` : ''}.`,
      { param },
    );
  }
}

/** No body at all reads as an empty object. */
export async function readJson(request: FastifyRequest, maxBytes: number): Promise<unknown> {
  const tooLarge = (): Refusal => new Refusal('invalid_parameter', `The body must have at most ${maxBytes} bytes.`);
  const text = bodyText(request, await readBody(request, maxBytes, tooLarge));
  await admitJson(text);
  return text.trim() ? parseJson(text) : {};
}
