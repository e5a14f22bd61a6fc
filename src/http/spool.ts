import { createCipheriv, createDecipheriv, randomBytes, randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { join } from 'node:path';

const IN_MEMORY_BYTES = 64 * 1024;
const READ_BYTES = 256 * 1024;
const CIPHER = 'aes-256-ctr';

/**
 * Where a body waits until all of it has come, so that a slow sender holds no memory. Past a small size that is a file
 * with no name, which a kill leaves nothing of. Bodies hold CPFs and private keys, so it has a key of its own.
 */
export class Spool {
  size = 0;
  private unwritten: Buffer[] = [];
  private written = 0;
  private disk: { file: FileHandle; key: Buffer; iv: Buffer; encrypt(bytes: Buffer): Buffer } | undefined;

  constructor(private readonly folder: string) {}

  async add(chunk: Buffer): Promise<void> {
    this.unwritten.push(chunk);
    this.size += chunk.length;
    if (this.size - this.written <= IN_MEMORY_BYTES) return;
    const { file, encrypt } = this.disk ?? (await this.openFile());
    await file.appendFile(encrypt(Buffer.concat(this.unwritten.splice(0))));
    this.written = this.size;
  }

  async *chunks(): AsyncIterable<Buffer> {
    if (this.disk) {
      const decipher = createDecipheriv(CIPHER, this.disk.key, this.disk.iv);
      const piece = Buffer.allocUnsafeSlow(Math.min(READ_BYTES, this.written));
      for (let position = 0; position < this.written; ) {
        const { bytesRead } = await this.disk.file.read({ buffer: piece, position });
        if (bytesRead === 0) throw new Error("A body's temporary file was cut short.");
        position += bytesRead;
        yield decipher.update(piece.subarray(0, bytesRead));
      }
    }
    yield* this.unwritten;
  }

  async whole(): Promise<Buffer> {
    const bytes = Buffer.allocUnsafe(this.size);
    let offset = 0;
    for await (const chunk of this.chunks()) offset += chunk.copy(bytes, offset);
    return bytes;
  }

  async close(): Promise<void> {
    await this.disk?.file.close();
  }

  private async openFile(): Promise<NonNullable<Spool['disk']>> {
    const path = join(this.folder, `.body-${randomUUID()}`);
    const [key, iv] = [randomBytes(32), randomBytes(16)];
    const cipher = createCipheriv(CIPHER, key, iv);
    this.disk = { file: await open(path, 'ax+', 0o600), key, iv, encrypt: (bytes) => cipher.update(bytes) };
    await unlink(path);
    return this.disk;
  }
}
