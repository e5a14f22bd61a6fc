import { RequestError } from '../../ui/request';
import type { Receipt } from '../api';
import type { KeyFile } from '../credential';
import { type Offer, qualifiedApi } from './api';
import type { KeyFileFault } from './read-key-file';

const MAX_FILE_BYTES = 1024 * 1024;
/** Each round that is lost was won by another signer, so few are ever needed. */
const ROUNDS = 10;

/**
 * Opens the file in a worker: a password can take seconds to try, and ending the worker drops every readable copy of
 * the key. Fails only with a `RequestError`.
 */
export async function openKeyFile(picked: File, password: string): Promise<KeyFile> {
  if (!isSecureContext) throw new RequestError('key_file_insecure');
  const bytes = picked.size > MAX_FILE_BYTES ? null : await picked.arrayBuffer().catch(() => null);
  if (!bytes) throw new RequestError('key_file_unreadable');
  const worker = new Worker(new URL('./key-file-worker.ts', import.meta.url));
  const opened = await new Promise<KeyFile | KeyFileFault>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => reject(new RequestError('network'));
    worker.postMessage({ file: new Uint8Array(bytes), password });
  }).finally(() => worker.terminate());
  if (typeof opened === 'string') throw new RequestError(`key_file_${opened}`);
  return opened;
}

async function signBase64(key: CryptoKey, toBeSigned: string): Promise<string> {
  const bytes = Uint8Array.from(atob(toBeSigned), (byte) => byte.charCodeAt(0));
  const signature = await crypto.subtle.sign({ name: key.algorithm.name, hash: 'SHA-256' }, key, bytes);
  return btoa(String.fromCharCode(...new Uint8Array(signature)));
}

/** Starts again when another signature lands between preparing and completing. */
export async function signWithKeyFile({ key, certificates }: KeyFile, offer: Offer): Promise<Receipt> {
  for (let round = 0; round < ROUNDS; round++) {
    const { id, to_be_signed: toBeSigned } = await qualifiedApi.prepare(offer, certificates);
    try {
      return await qualifiedApi.complete(id, await signBase64(key, toBeSigned));
    } catch (error) {
      if (!['document_changed', 'preparation_expired'].includes((error as RequestError).code)) throw error;
    }
  }
  throw new RequestError('others_signing');
}
