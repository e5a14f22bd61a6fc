import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { type Entry, fromRandomAccessReaderPromise, openPromise, RandomAccessReader, type ZipFile } from 'yauzl';
import { StartupError } from '../../../platform/startup-error.js';
import { measuring } from '../../../platform/storage/index.js';
import { decrypted } from './encryption.js';
import { MANIFEST, type Manifest, manifestShape } from './manifest.js';
import { CHECKSUMS } from './write-archive.js';

export interface Archive {
  manifest: Manifest;
  names: string[];
  /** Throws at the end if the entry is not what was written. */
  read(name: string): AsyncIterable<Uint8Array>;
}

async function openZip(path: string, passphrase: string | null): Promise<ZipFile> {
  const options = { autoClose: false };
  const file = await open(path);
  try {
    const content = await decrypted(file, passphrase);
    if (!content) return await file.close().then(() => openPromise(path, options));
    const reader = new (class extends RandomAccessReader {
      override _readStreamForRange(start: number, end: number): Readable {
        return Readable.from(content.read(start, end), { objectMode: false });
      }
      override close(done: (error: Error | null) => void): void {
        file.close().then(() => done(null), done);
      }
    })();
    return await fromRandomAccessReaderPromise(reader, content.size, options);
  } catch (error) {
    await file.close();
    throw error;
  }
}

/** Reads an archive of any release, encrypted or not, where it lies. */
export async function withArchive<Result>(
  path: string,
  passphrase: string | null,
  work: (archive: Archive) => Promise<Result>,
): Promise<Result> {
  const damaged = (cause: string): StartupError => new StartupError(`${path} is not a whole backup: ${cause}`);
  const refuse = (error: NodeJS.ErrnoException): never => {
    throw error.syscall || error instanceof StartupError ? error : damaged(error.message);
  };
  const zip = await openZip(path, passphrase).catch(refuse);
  const entries = new Map<string, Entry>();
  const checksums = new Map<string, string>();

  async function* read(name: string): AsyncIterable<Uint8Array> {
    const entry = entries.get(name);
    if (!entry) throw damaged(`it has no ${name}.`);
    const { chunks, totals } = measuring(await zip.openReadStreamPromise(entry).catch(refuse));
    try {
      yield* chunks;
    } catch (error) {
      refuse(error as Error);
    }
    if (name !== CHECKSUMS && totals().sha256 !== checksums.get(name)) throw damaged(`${name} was altered.`);
  }

  async function readContents(): Promise<Manifest> {
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
    for (const [, sha256 = '', name = ''] of String(await buffer(read(CHECKSUMS))).matchAll(/^(\w{64}) {2}(.+)$/gm))
      checksums.set(name, sha256);
    const manifest = manifestShape.safeParse(JSON.parse(String(await buffer(read(MANIFEST)))));
    if (!manifest.success) throw new StartupError(`${path} is not a backup in a format that this version knows.`);
    return manifest.data;
  }

  try {
    const manifest = await readContents().catch(refuse);
    return await work({ manifest, names: [...checksums.keys()], read });
  } finally {
    zip.close();
  }
}
