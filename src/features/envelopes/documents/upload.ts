import type { StoredFile } from '../../../platform/storage/index.js';
import type { Context } from '../../context.js';
import type { PendingFiles } from '../core/index.js';

const HEAD_BYTES = 4096;

/** A file as it came, in storage. */
export interface Upload extends StoredFile {
  name: string;
  /** Its first bytes, which tell most formats apart with no second reading. */
  head: Buffer;
  /** Printed under a picture. */
  caption?: string;
}

export async function storeUpload(
  { storage }: Context,
  content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  pending: PendingFiles,
): Promise<Omit<Upload, 'name'>> {
  let head = Buffer.alloc(0);
  async function* watched(): AsyncIterable<Uint8Array> {
    for await (const chunk of content) {
      if (head.length < HEAD_BYTES) head = Buffer.concat([head, chunk.subarray(0, HEAD_BYTES - head.length)]);
      yield chunk;
    }
  }
  const file = pending.add(await storage.save(watched()));
  return { ...file, head };
}

export interface FormatReader {
  /** By its content, never its name. */
  recognises(context: Context, upload: Upload): boolean | Promise<boolean>;
  toPdf(context: Context, upload: Upload): Promise<{ pdf: Uint8Array; replacedFonts?: string[] }>;
}
