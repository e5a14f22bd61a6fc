import { dispositionOf } from '../disposition.js';
import type { S3Settings } from '../settings.js';
import { createS3Client, elementsIn, type S3Client } from './s3-client.js';
import { isMissingFile, isStorageKey, type ListedFile, type Store } from './storage.js';

// The smallest part that S3 accepts. It is also the most of an upload that is held in memory.
const PART_BYTES = 5 * 1024 * 1024;

export function createS3Store(settings: S3Settings): Store {
  const s3 = createS3Client(settings);
  return {
    put: (key, content) => upload(s3, key, content),
    read: async (key) => Buffer.from(await (await s3.send({ method: 'GET', key })).body.arrayBuffer()),
    async stream(key, range) {
      const headers = range && { range: `bytes=${range.start}-${range.end}` };
      const { body } = await s3.send({ method: 'GET', key, headers });
      // A reader still gets errors. Without this listener, an error after the reader gave up would end the process.
      return body.on('error', () => {});
    },
    version: (key) =>
      s3.send({ method: 'HEAD', key }).then(
        ({ headers, body }) => body.dump().then(() => `${headers.etag} ${headers['last-modified']}`),
        (error) => (isMissingFile(error) ? null : Promise.reject(error)),
      ),
    remove: async (key) => void (await s3.text({ method: 'DELETE', key })),
    list: () => listing(s3),
    check: async () => void (await s3.text({ method: 'GET', key: '', query: { 'list-type': '2', 'max-keys': '1' } })),
    presign(key, { from, seconds, fileName, mediaType }) {
      const query = {
        'X-Amz-Expires': String(seconds),
        'response-content-type': mediaType,
        'response-content-disposition': dispositionOf(fileName),
        'response-cache-control': 'no-store',
      };
      return s3.presign(key, query, from);
    },
  };
}

/** All but the last are of one size, as some stores demand. */
async function* partsOf(content: AsyncIterable<Uint8Array>): AsyncIterable<{ body: Buffer; last: boolean }> {
  let held: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of content) {
    held.push(chunk);
    for (size += chunk.length; size > PART_BYTES; size -= PART_BYTES) {
      const whole = held.length === 1 && held[0] instanceof Buffer ? held[0] : Buffer.concat(held);
      held = [whole.subarray(PART_BYTES)];
      yield { body: whole.subarray(0, PART_BYTES), last: false };
    }
  }
  yield { body: Buffer.concat(held), last: true };
}

async function upload(s3: S3Client, key: string, content: AsyncIterable<Uint8Array>): Promise<void> {
  let uploadId = '';
  const sent: string[] = [];
  try {
    for await (const { body, last } of partsOf(content)) {
      if (last && !uploadId) return void (await s3.text({ method: 'PUT', key, body }));
      uploadId ||= elementsIn(await s3.text({ method: 'POST', key, query: { uploads: '' } }), 'UploadId').join();
      const partNumber = String(sent.length + 1);
      const answer = await s3.send({ method: 'PUT', key, query: { partNumber, uploadId }, body });
      await answer.body.dump();
      sent.push(`<Part><PartNumber>${partNumber}</PartNumber><ETag>${answer.headers.etag}</ETag></Part>`);
    }
    const body = Buffer.from(`<CompleteMultipartUpload>${sent.join('')}</CompleteMultipartUpload>`);
    await s3.text({ method: 'POST', key, query: { uploadId }, body });
  } catch (error) {
    if (uploadId) await Promise.allSettled([s3.text({ method: 'DELETE', key, query: { uploadId } })]);
    throw error;
  }
}

async function* listing(s3: S3Client): AsyncIterable<ListedFile> {
  let token: string | undefined;
  do {
    const query = { 'list-type': '2', delimiter: '/', ...(token && { 'continuation-token': token }) };
    const xml = await s3.text({ method: 'GET', key: '', query });
    for (const entry of elementsIn(xml, 'Contents')) {
      const storageKey = elementsIn(entry, 'Key').join();
      if (isStorageKey(storageKey)) yield { storageKey, writtenAt: new Date(elementsIn(entry, 'LastModified').join()) };
    }
    [token] = elementsIn(xml, 'NextContinuationToken');
  } while (token);
}
