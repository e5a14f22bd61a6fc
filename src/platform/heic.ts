import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FairShares, inTurn } from './admission/index.js';
import { findProgram, startConfined } from './office/index.js';
import { measurePicture, type PictureFault } from './printable-picture.js';

export const HEIC_INSTALL_LINE = 'apt-get install libheif-examples';

/** Room for a phone's 48 or 50 million pixels, which are whole in the program's memory. */
const MAX_PIXELS = 64_000_000;
const MEMORY_BYTES = 2 ** 30;
const TIME_LIMIT_MS = 30_000;

const turns = new FairShares(1, 1);

export const findHeicConverter = (): Promise<string | null> => findProgram('heif-convert');

/**
 * The file's primary picture as a JPEG, or a PNG if it has transparency. Its pixels are already upright. `read` is called
 * only when its turn comes, so that those who wait hold no memory.
 */
export function decodeHeic(
  program: string,
  read: () => Promise<Uint8Array>,
  timeLimitMs = TIME_LIMIT_MS,
): Promise<Buffer | PictureFault> {
  return inTurn(turns, async () => {
    const bytes = await read();
    const facts = await measurePicture(bytes);
    if (!facts) return 'unreadable';
    const { width, height, hasAlpha, pages = 1, pagePrimary = 0 } = facts;
    if (width * height > MAX_PIXELS) return 'too_large';
    const extension = hasAlpha ? 'png' : 'jpg';
    const folder = await mkdtemp(join(tmpdir(), 'chancela-heic-'));
    try {
      await writeFile(join(folder, 'given.heic'), bytes);
      const command = [program, '-q', '92', 'given.heic', `made.${extension}`];
      if (!(await endsInTime(command, folder, timeLimitMs))) return 'too_large';
      // Of a burst, it writes and numbers every picture.
      const made = `made${pages > 1 ? `-${pagePrimary + 1}` : ''}.${extension}`;
      return await readFile(join(folder, made)).catch(() => 'unreadable' as const);
    } finally {
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  });
}

async function endsInTime(command: string[], folder: string, timeLimitMs: number): Promise<boolean> {
  const running = await startConfined(command, { folder, memoryBytes: MEMORY_BYTES });
  const deadline = AbortSignal.timeout(timeLimitMs);
  deadline.addEventListener('abort', running.kill);
  await running.ended;
  deadline.removeEventListener('abort', running.kill);
  return !deadline.aborted;
}
