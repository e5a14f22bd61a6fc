import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { BLOCK_BYTES, blocksOf, digestAt, digestOf } from './blocks.js';
import { DamagedFile, type DamageWitness } from './damage.js';
import { type ByteRange, isMissingFile, measuring, type Reader, type Store, type StoredFile } from './storage.js';

const SMALL_FILE_BYTES = 4 * BLOCK_BYTES;
// The digests of a 50 MiB file take 25 KiB.
const REMEMBERED_FILES = 256;

/** The digest of each block, taken while the whole file was found to match its SHA-256. */
interface Proof {
  sha256: string;
  version: string | null;
  digests: Promise<Buffer>;
}

/**
 * A large file is read twice: once to check it, and again block by block against what that reading saw. So the usual
 * damage is refused before the first byte, and damage that comes in between stops the stream before a wrong byte.
 */
export function createCheckedReader(store: Store, witness: DamageWitness): Reader {
  const proofs = new LRUCache<string, Proof>({ max: REMEMBERED_FILES });

  async function explain(storageKey: string, error: unknown): Promise<never> {
    const damage = isMissingFile(error) ? new DamagedFile(storageKey, 'missing') : error;
    if (damage instanceof DamagedFile) {
      proofs.delete(storageKey);
      await witness(damage);
    }
    throw damage;
  }

  function explained<Result>(storageKey: string, work: Promise<Result>): Promise<Result> {
    return work.catch((error) => explain(storageKey, error));
  }

  async function measure(storageKey: string): Promise<StoredFile> {
    const { chunks, totals } = measuring(await store.stream(storageKey));
    for await (const _ of chunks);
    return { storageKey, ...totals() };
  }

  async function read(file: StoredFile): Promise<Buffer> {
    const bytes = await store.read(file.storageKey);
    const { chunks, totals } = measuring(bytes);
    for await (const _ of chunks) if (bytes.length > SMALL_FILE_BYTES) await nextTurn();
    assertMatches(file, totals());
    return bytes;
  }

  async function takeDigests(file: StoredFile): Promise<Buffer> {
    const { chunks, totals } = measuring(await store.stream(file.storageKey));
    const digests: Buffer[] = [];
    for await (const block of blocksOf(chunks)) digests.push(digestOf(block));
    assertMatches(file, totals());
    return Buffer.concat(digests);
  }

  /** A viewer asks for many ranges of one file. They share one proof, for as long as the store shows no change. */
  async function sharedDigests(file: StoredFile): Promise<Buffer> {
    const { storageKey, sha256 } = file;
    const version = await store.version(storageKey);
    const known = proofs.get(storageKey);
    const holds = known?.sha256 === sha256 && known.version === version;
    const proof = holds ? known : { sha256, version, digests: takeDigests(file) };
    proofs.set(storageKey, proof);
    return proof.digests.catch((error) => {
      if (proofs.get(storageKey) === proof) proofs.delete(storageKey);
      throw error;
    });
  }

  async function* checkedBlocks(
    { storageKey, size }: StoredFile,
    digests: Buffer,
    { start, end }: ByteRange,
  ): AsyncIterable<Buffer> {
    let position = start - (start % BLOCK_BYTES);
    const covering = { start: position, end: Math.min(size, end - (end % BLOCK_BYTES) + BLOCK_BYTES) - 1 };
    try {
      for await (const block of blocksOf(await store.stream(storageKey, covering))) {
        if (!digestOf(block).equals(digestAt(digests, position / BLOCK_BYTES))) break;
        yield block.subarray(Math.max(0, start - position), end + 1 - position);
        position += block.length;
      }
      if (position <= end) throw new DamagedFile(storageKey, 'altered');
    } catch (error) {
      await explain(storageKey, error);
    }
  }

  async function stream(file: StoredFile, range?: ByteRange): Promise<Readable> {
    const wanted = { start: range?.start ?? 0, end: Math.min(range?.end ?? file.size, file.size - 1) };
    if (file.size <= SMALL_FILE_BYTES) {
      return Readable.from([(await read(file)).subarray(wanted.start, wanted.end + 1)], { objectMode: false });
    }
    const digests = await (range ? sharedDigests(file) : takeDigests(file));
    return Readable.from(checkedBlocks(file, digests, wanted), { objectMode: false });
  }

  const verify = async (file: StoredFile): Promise<void> => assertMatches(file, await measure(file.storageKey));

  return {
    read: (file) => explained(file.storageKey, read(file)),
    stream: (file, range) => explained(file.storageKey, stream(file, range)),
    verify: (file) => explained(file.storageKey, verify(file)),
    measure: (storageKey) => explained(storageKey, measure(storageKey)),
  };
}

function assertMatches({ storageKey, sha256 }: StoredFile, found: Pick<StoredFile, 'sha256'>): void {
  if (found.sha256 !== sha256) throw new DamagedFile(storageKey, 'altered');
}
