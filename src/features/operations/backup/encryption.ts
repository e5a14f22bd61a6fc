// The age format (age-encryption.org/v1), with a passphrase.

import { createDecipheriv, hkdfSync } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { ReadableStream as NodeStream } from 'node:stream/web';
import { StartupError } from '../../../platform/startup-error.js';

// It is slow to load, and few commands need it.
const age = (): Promise<typeof import('age-encryption')> => import('age-encryption');

const HEADER = /^age-encryption\.org\/v1\n.*?\n--- \S+\n/s;
const LONGEST_HEADER = 4096;
const NONCE_BYTES = 16;
const CHUNK_BYTES = 64 * 1024;
const TAG_BYTES = 16;
const SEALED_CHUNK_BYTES = CHUNK_BYTES + TAG_BYTES;

export async function* encrypted(content: AsyncIterable<Uint8Array>, passphrase: string): AsyncIterable<Uint8Array> {
  const encrypter = new (await age()).Encrypter();
  encrypter.setPassphrase(passphrase);
  // The library is typed for a browser's streams, which Node's are at run time.
  const sealed: ReadableStream = await encrypter.encrypt(NodeStream.from(content) as ReadableStream<Uint8Array>);
  yield* sealed as NodeStream<Uint8Array>;
}

export function assertPassphrase(passphrase: string | null): asserts passphrase is string {
  if (!passphrase) throw new StartupError('Set CHANCELA_BACKUP_PASSPHRASE to the one that this backup was made with.');
}

export function wrongPassphrase(): StartupError {
  return new StartupError('CHANCELA_BACKUP_PASSPHRASE is not the one that this backup was made with.');
}

export interface Decrypted {
  size: number;
  /** Up to but not including `end`. Throws rather than give a byte that was altered. */
  read(start: number, end: number): AsyncIterable<Buffer>;
}

async function bytesAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/**
 * Null for a file that is not encrypted. A zip is read from its end, and the library decrypts only from the start, which
 * would take a plain copy of every contract on disk. So it opens the header, and each chunk is opened here when needed.
 */
export async function decrypted(file: FileHandle, passphrase: string | null): Promise<Decrypted | null> {
  const start = await bytesAt(file, 0, LONGEST_HEADER);
  const headerBytes = start.toString('latin1').match(HEADER)?.[0].length;
  if (!headerBytes) return null;
  assertPassphrase(passphrase);
  const decrypter = new (await age()).Decrypter();
  decrypter.addPassphrase(passphrase);
  const fileKey = await decrypter.decryptHeader(start.subarray(0, headerBytes)).catch((error: Error) => {
    throw error.message.startsWith('no identity matched') ? wrongPassphrase() : error;
  });
  const payloadAt = headerBytes + NONCE_BYTES;
  const key = Buffer.from(hkdfSync('sha256', fileKey, start.subarray(headerBytes, payloadAt), 'payload', 32));
  const payloadBytes = (await file.stat()).size - payloadAt;
  const chunks = Math.ceil(payloadBytes / SEALED_CHUNK_BYTES);

  async function openChunk(index: number): Promise<Buffer> {
    const sealed = await bytesAt(file, payloadAt + index * SEALED_CHUNK_BYTES, SEALED_CHUNK_BYTES);
    return unseal(key, sealed, index, index === chunks - 1);
  }

  // A chunk decrypts as the last one only if it really is the last, which proves that the file was not cut short.
  let latest = { index: chunks - 1, bytes: await openChunk(chunks - 1) };
  return {
    size: payloadBytes - chunks * TAG_BYTES,
    async *read(from, to) {
      for (let index = Math.floor(from / CHUNK_BYTES); index * CHUNK_BYTES < to; index += 1) {
        // A zip's directory is read a few bytes at a time.
        const bytes = latest.index === index ? latest.bytes : await openChunk(index);
        latest = { index, bytes };
        yield bytes.subarray(Math.max(from - index * CHUNK_BYTES, 0), to - index * CHUNK_BYTES);
      }
    },
  };
}

function unseal(key: Buffer, sealed: Buffer, index: number, isLast: boolean): Buffer {
  try {
    const nonce = Buffer.alloc(12);
    nonce.writeUIntBE(index, 5, 6);
    nonce.writeUInt8(Number(isLast), 11);
    const decipher = createDecipheriv('chacha20-poly1305', key, nonce, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(sealed.subarray(0, -TAG_BYTES)), decipher.final()]);
  } catch {
    throw new Error('it was cut short or altered.');
  }
}
