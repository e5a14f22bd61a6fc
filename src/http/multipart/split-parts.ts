import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { Dicer } from '@fastify/busboy';
import { Refusal } from '../../domain/errors.js';

/** By their names in lower case. Each character of a value stands for one byte. */
type PartHeaders = Record<string, string[] | undefined>;

export interface RawPart {
  headers: PartHeaders;
  content: AsyncIterable<Buffer>;
}

export function malformed(cause: string): Refusal {
  return new Refusal('invalid_parameter', `The multipart body is malformed or cut short (${cause}).`);
}

/**
 * The parts as they were sent, each to be read before the next is asked for. Form parsers decode names and texts by
 * rules of their own and hide the headers, so this uses only the splitter that lies under them.
 */
export async function* splitParts(body: AsyncIterable<Buffer>, boundary: string): AsyncIterable<RawPart> {
  const pieces = piecesOf(body, boundary);
  let piece = await pieces.next();
  async function* content(): AsyncIterable<Buffer> {
    for (; Buffer.isBuffer(piece.value); piece = await pieces.next()) yield piece.value;
  }
  try {
    while (!piece.done) {
      const { value } = piece;
      piece = await pieces.next();
      if (!Buffer.isBuffer(value)) yield { headers: value, content: content() };
    }
  } finally {
    await pieces.return();
  }
}

/** Each part's headers, then its bytes. The splitter gets a chunk only when all that the last one gave was taken. */
async function* piecesOf(body: AsyncIterable<Buffer>, boundary: string): AsyncGenerator<PartHeaders | Buffer, void> {
  // With no limit on a part's buffer, the splitter never holds a chunk back.
  const settings = { boundary, partHwm: Number.MAX_SAFE_INTEGER };
  const splitter = new Dicer(settings);
  const open: { stream: Readable; headers: PartHeaders[] }[] = [];
  splitter.on('part', (stream) => {
    const headers: PartHeaders[] = [];
    open.push({ stream, headers });
    // The splitter reports a part's failure as its own too.
    stream.on('header', (found) => headers.push(found as PartHeaders)).on('error', () => {});
  });
  const failure = once(splitter, 'finish').then(
    () => null,
    (error: Error) => error,
  );
  for await (const chunk of body) {
    try {
      splitter.write(chunk);
    } catch {
      throw malformed('a boundary follows the last one');
    }
    for (const { stream, headers } of open) {
      yield* headers.splice(0);
      const bytes: Buffer | null = stream.read();
      if (bytes) yield bytes;
    }
    open.splice(0, open.length - 1);
  }
  splitter.end();
  if (await failure) throw malformed('its closing boundary is missing');
}
