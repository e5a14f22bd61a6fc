import { buffer } from 'node:stream/consumers';
import { fileTypeFromBuffer } from 'file-type';
import { fromBufferPromise } from 'yauzl';
import { Refusal } from '../../../domain/errors.js';
import { type Certificate, readCertificates } from '../../../pki/index.js';

/** The limit on a file, and on all that a ZIP unpacks to. ITI's bundle has a few hundred certificates of about 2 kB. */
export const MAX_BUNDLE_BYTES = 8 * 1024 * 1024;
const MAX_CERTIFICATES = 1000;

export interface Authorities {
  certificates: Certificate[];
  /** The names of a ZIP's entries that hold no certificate. */
  unreadable: string[];
}

const refusal = (source: string, cause: string): Refusal => new Refusal('certificate_unreadable', `${source} ${cause}`);
const tooLarge = (source: string): Refusal =>
  refusal(source, `holds more than ${MAX_CERTIFICATES} certificates or ${MAX_BUNDLE_BYTES / 1024 / 1024} MiB.`);

function certificatesIn(bytes: Uint8Array): Certificate[] {
  try {
    return readCertificates(bytes);
  } catch {
    return [];
  }
}

async function readZip(bytes: Buffer, source: string): Promise<Authorities> {
  // Names are only shown, never used as paths, so an odd one is no reason to refuse the archive.
  const zip = await fromBufferPromise(bytes, { decodeStrings: false });
  const found: Authorities = { certificates: [], unreadable: [] };
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    size += entry.uncompressedSize;
    if (size > MAX_BUNDLE_BYTES) throw tooLarge(source);
    if (entry.uncompressedSize === 0) continue;
    const certificates = certificatesIn(await buffer(await zip.openReadStreamPromise(entry)));
    if (certificates.length === 0) found.unreadable.push(String(entry.fileName));
    found.certificates.push(...certificates);
  }
  return found;
}

/** Reads PEM, DER, PKCS #7, or a ZIP of those. `source` names the file in a refusal. */
export async function readAuthorities(bytes: Buffer, source: string): Promise<Authorities> {
  if (bytes.length > MAX_BUNDLE_BYTES) throw tooLarge(source);
  const found =
    (await fileTypeFromBuffer(bytes))?.ext === 'zip'
      ? await readZip(bytes, source).catch((error: Error) => {
          throw error instanceof Refusal ? error : refusal(source, `is not a whole ZIP file: ${error.message}`);
        })
      : { certificates: certificatesIn(bytes), unreadable: [] };
  if (found.certificates.length > MAX_CERTIFICATES) throw tooLarge(source);
  if (found.certificates.length === 0) throw refusal(source, 'holds no certificate in PEM, DER or PKCS #7 form.');
  return found;
}
