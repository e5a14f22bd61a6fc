import { PassThrough, pipeline, type Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { fromRandomAccessReaderPromise, RandomAccessReader, type ZipFile } from 'yauzl';
import type { Storage, StoredFile } from '../../../platform/storage/index.js';

const BLOCK_BYTES = 256 * 1024;

/** Reads a ZIP where it lies, which may be a bucket. The index is thousands of tiny reads, so those go by blocks. */
export class StoredZip extends RandomAccessReader {
  /** Set when storage failed, which must not be taken for a damaged ZIP. */
  failure: Error | null = null;
  private block = { start: 0, bytes: Buffer.alloc(0) as Buffer };

  constructor(
    private readonly storage: Storage,
    private readonly file: StoredFile,
  ) {
    super();
  }

  open(): Promise<ZipFile> {
    return fromRandomAccessReaderPromise(this, this.file.size, { autoClose: false, decodeStrings: false });
  }

  override _readStreamForRange(start: number, end: number): Readable {
    const content = new PassThrough();
    this.storage.stream(this.file, { start, end: end - 1 }).then(
      (stored) =>
        pipeline(
          stored.on('error', (error) => this.failed(error)),
          content,
          () => {},
        ),
      (error) => content.destroy(this.failed(error)),
    );
    return content;
  }

  override read(
    target: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, read?: number) => void,
  ): void {
    this.bytesAt(position, length).then((bytes) => done(null, bytes.copy(target, offset)), done);
  }

  private async bytesAt(position: number, length: number): Promise<Buffer> {
    if (position + length > this.file.size) throw new Error('The ZIP points past its own end.');
    if (position < this.block.start || position + length > this.block.start + this.block.bytes.length) {
      const end = Math.min(this.file.size, position + Math.max(length, BLOCK_BYTES));
      this.block = { start: position, bytes: await buffer(this._readStreamForRange(position, end)) };
    }
    return this.block.bytes.subarray(position - this.block.start, position - this.block.start + length);
  }

  private failed(error: NodeJS.ErrnoException): Error {
    // The stream is also cut when what it carries turns out to be damaged.
    if (!/PREMATURE_CLOSE|ABORT_ERR/.test(error.code ?? '')) this.failure = error;
    return error;
  }
}
