import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { PassThrough, type Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { StartupError } from '../../../platform/startup-error.js';
import { type Content, measuring, syncFolder } from '../../../platform/storage/index.js';
import { encrypted } from './encryption.js';

export const CHECKSUMS = 'SHA256SUMS';

/** Resolves to the content's SHA-256, once it is in the archive. */
export type AddEntry = (name: string, content: Content, options: { compress: boolean }) => Promise<string>;

/**
 * A zip that ends with the checksums of its entries, encrypted on its way to the disk if there is a passphrase. It takes
 * its name only when it is whole and on disk.
 */
export async function writeArchive<Result>(
  path: string,
  passphrase: string | null,
  fill: (add: AddEntry) => Promise<Result>,
): Promise<Result> {
  if (existsSync(path)) throw new StartupError(`${path} exists already, and a backup never replaces a file.`);
  const draft = `${path}.${randomBytes(4).toString('hex')}.partial`;
  const output = (await open(draft, 'wx', 0o600)).createWriteStream({ flush: true });
  const discard = (): void => rmSync(draft, { force: true });
  process.once('exit', discard);
  const zip = new ZipFile();
  const writing = new AbortController();
  const { signal } = writing;
  const plain = zip.outputStream as Readable;
  const written = pipeline(passphrase ? encrypted(plain, passphrase) : plain, output);
  written.catch((error) => writing.abort(error));
  const checksums: string[] = [];

  const add: AddEntry = async (name, content, { compress }) => {
    const { chunks, totals } = measuring(content);
    const entry = new PassThrough();
    zip.addReadStream(entry, name, { compress, mode: 0o100600 });
    await Promise.all([pipeline(chunks, entry, { signal }), finished(entry)]);
    const { sha256 } = totals();
    checksums.push(`${sha256}  ${name}\n`);
    return sha256;
  };

  try {
    const result = await fill(add);
    zip.addBuffer(Buffer.from(checksums.join('')), CHECKSUMS);
    zip.end();
    await written;
    await rename(draft, path);
    await syncFolder(dirname(path));
    return result;
  } catch (error) {
    const cause = signal.aborted ? signal.reason : error;
    output.destroy();
    discard();
    throw cause;
  } finally {
    process.off('exit', discard);
  }
}
