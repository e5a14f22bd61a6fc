import { constants } from 'node:fs';
import { access } from 'node:fs/promises';
import { delimiter, resolve } from 'node:path';
import { Refusal } from '../../domain/errors.js';
import { LIMITS } from '../../domain/limits.js';
import { MINUTE } from '../../domain/time.js';
import { busy, FairShares, inTurn } from '../admission/index.js';
import { lackedAmong, listFonts } from './fonts.js';
import { type OfficeFormat, OfficeProcess } from './office-process.js';

export const OFFICE_INSTALL_LINE =
  'apt-get install libreoffice-writer-nogui fonts-crosextra-carlito fonts-crosextra-caladea fonts-liberation2 fonts-dejavu-core';

export interface OfficeFile {
  bytes: Uint8Array;
  format: OfficeFormat;
}

export interface OfficeConverter {
  isInstalled(): Promise<boolean>;
  /**
   * Waits for its workspace's turn, and only then calls `prepare`, so that those who wait hold no memory. `prepare` must
   * not ask for any. `name` is for refusals.
   */
  toPdf(name: string, prepare: () => Promise<OfficeFile>): Promise<Buffer>;
  /** Those of these fonts that have neither themselves nor a twin of the same widths installed. */
  replacedFonts(named: string[]): Promise<string[]>;
  close(): Promise<void>;
}

export interface OfficeTerms {
  /** A path, or a name to find in PATH. */
  program: string;
  /** For each conversion. */
  timeLimitMs: number;
  memoryBytes: number;
  idleMs: number;
}

const USUAL: OfficeTerms = { program: 'soffice', timeLimitMs: MINUTE, memoryBytes: 2 ** 30, idleMs: 5 * MINUTE };

const START_LIMIT_MS = MINUTE;
/** LibreOffice grows a little with each file. */
const CONVERSIONS_PER_PROCESS = 500;

export function createOfficeConverter(given: Partial<OfficeTerms> = {}): OfficeConverter {
  const { program, timeLimitMs, memoryBytes, idleMs } = { ...USUAL, ...given };
  const turns = new FairShares(1, 1);
  let office: OfficeProcess | undefined;
  let conversions = 0;
  let idle: NodeJS.Timeout | undefined;
  let fonts: ReturnType<typeof listFonts> | undefined;
  let isClosed = false;

  async function withinLimit<Result>(
    one: OfficeProcess,
    limitMs: number,
    work: Promise<Result>,
  ): Promise<Result | 'too_slow'> {
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      stopQuietly(one);
    }, limitMs);
    try {
      const result = await work;
      return isLate ? 'too_slow' : result;
    } finally {
      clearTimeout(timer);
    }
  }

  async function warmOffice(path: string): Promise<OfficeProcess> {
    if (office && !office.isStopped && conversions < CONVERSIONS_PER_PROCESS) return office;
    await office?.stop();
    const fresh = await OfficeProcess.create(path, memoryBytes);
    [office, conversions, fonts] = [fresh, 0, undefined];
    let isReady = false;
    try {
      isReady = !isClosed && (await withinLimit(fresh, START_LIMIT_MS, fresh.start())) === true;
    } finally {
      if (!isReady) await fresh.stop();
    }
    if (isReady) return fresh;
    throw isClosed ? busy() : unavailable('LibreOffice did not start on this server');
  }

  async function convert(name: string, path: string, { bytes, format }: OfficeFile): Promise<Buffer> {
    const warm = await warmOffice(path);
    conversions += 1;
    const made = await withinLimit(warm, timeLimitMs, warm.convert(bytes, format, LIMITS.fileBytes));
    if (Buffer.isBuffer(made)) return made;
    // It may have been left in any state, and with pieces of the file in its folder.
    await warm.stop();
    if (isClosed) throw busy();
    if (made === 'too_large') {
      const message = `As a PDF, "${name}" has more than ${LIMITS.fileBytes / 2 ** 20} MiB.`;
      throw new Refusal('file_too_large', message, { param: 'file' });
    }
    const cause = made
      ? `took more than ${timeLimitMs / 1000} seconds to convert`
      : 'is damaged, or too complex to convert';
    throw new Refusal('conversion_failed', `"${name}" ${cause}. Save it as a PDF and send that.`, { param: 'file' });
  }

  return {
    isInstalled: async () => (await findProgram(program)) !== null,
    async toPdf(name, prepare) {
      const path = await findProgram(program);
      if (!path) throw unavailable('Word and ODT files need LibreOffice, which this server lacks');
      return inTurn(turns, async () => {
        clearTimeout(idle);
        try {
          return await convert(name, path, await prepare());
        } finally {
          idle = setTimeout(() => stopQuietly(office), idleMs).unref();
        }
      });
    },
    async replacedFonts(named) {
      fonts ??= listFonts();
      const installed = await fonts;
      return installed ? lackedAmong(named, installed) : [];
    },
    async close() {
      isClosed = true;
      clearTimeout(idle);
      await office?.stop();
    },
  };
}

/** A failure is met again by whoever next awaits `stop`. */
function stopQuietly(office: OfficeProcess | undefined): void {
  office?.stop().catch(() => undefined);
}

function unavailable(cause: string): Refusal {
  const message = `${cause}. Send a PDF, or have the operator run: ${OFFICE_INSTALL_LINE}`;
  return new Refusal('converter_unavailable', message, { param: 'file', meta: { install: OFFICE_INSTALL_LINE } });
}

/** Looked for each time, so that installing it needs no restart. */
export async function findProgram(program: string): Promise<string | null> {
  for (const folder of (process.env.PATH ?? '').split(delimiter)) {
    const path = resolve(folder, program);
    const runs = await access(path, constants.X_OK).then(
      () => true,
      () => false,
    );
    if (runs) return path;
  }
  return null;
}
