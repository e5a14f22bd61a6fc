import { once } from 'node:events';
import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import rangeParser from 'range-parser';
import type { Download } from '../features/evidence/index.js';
import { dispositionOf } from '../platform/disposition.js';
import type { Storage, StoredFile } from '../platform/storage/index.js';

export interface Presentation {
  fileName: string;
  mediaType: string;
  disposition?: 'attachment' | 'inline';
}

export function describeFile(
  reply: FastifyReply,
  { fileName, mediaType, disposition }: Presentation,
  size: number | null,
): void {
  reply.type(mediaType).header('content-disposition', dispositionOf(fileName, disposition));
  if (size !== null) reply.header('content-length', size);
}

/** The stream to answer with: the whole file, or the one range that the request asks for. */
export async function storedFileAnswer(
  reply: FastifyReply,
  storage: Storage,
  file: StoredFile & Pick<Download, 'onDelivered'>,
  presentation: Presentation,
): Promise<Readable | undefined> {
  const { headers } = reply.request;
  const ranges = headers.range?.startsWith('bytes=') ? rangeParser(file.size, headers.range, { combine: true }) : [];
  reply.header('accept-ranges', 'bytes');
  if (ranges === -1) {
    reply.code(416).header('content-range', `bytes */${file.size}`);
    return undefined;
  }
  const range = ranges !== -2 && ranges.length === 1 ? ranges[0] : undefined;
  // A viewer that fetches a file in ranges, or a download that is resumed, has it with the last byte.
  const onDelivered = !range || range.end === file.size - 1 ? file.onDelivered : undefined;
  const size = range ? range.end - range.start + 1 : file.size;
  const open = (): Promise<Readable> => storage.stream(file, range);
  const content = await downloadAnswer(reply, { ...presentation, size, open, onDelivered });
  if (range) reply.code(206).header('content-range', `bytes ${range.start}-${range.end}/${file.size}`);
  return content;
}

/** Resolves once the first bytes are in hand, so that a failure up to then is still answered with its status. */
export async function downloadAnswer(reply: FastifyReply, download: Download & Presentation): Promise<Readable> {
  const source = await download.open();
  const content = Readable.from(delivering(reply, source, download.onDelivered), { objectMode: false });
  // Fastify hears of a later error too, but only once it has taken the stream.
  await once(
    content.on('error', () => {}),
    'readable',
  );
  describeFile(reply, download, download.size);
  return content;
}

/** The last chunk waits for `onDelivered`: whoever has the whole file is on record, and whoever left early is not. */
async function* delivering(
  { request, raw }: FastifyReply,
  source: Readable,
  onDelivered: Download['onDelivered'],
): AsyncIterable<Uint8Array> {
  if (request.method === 'HEAD') return void source.destroy();
  let held: Uint8Array | undefined;
  for await (const chunk of source) {
    if (held) yield held;
    held = chunk;
  }
  if (!raw.destroyed) await onDelivered?.();
  if (held) yield held;
}
