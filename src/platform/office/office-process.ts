import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { type Confined, startConfined } from './confined.js';
import { writeProfile } from './profile.js';

/** Without a filter, LibreOffice would read whatever the bytes turn out to be, in any of its hundred formats. */
const FILTERS = { docx: 'MS Word 2007 XML', odt: 'writer8' };
export type OfficeFormat = keyof typeof FILTERS;

const option = (value: boolean): object => ({ type: 'boolean', value: String(value) });
const EXPORT = `pdf:writer_pdf_Export:${JSON.stringify({
  UseTaggedPDF: option(true),
  ExportFormFields: option(false),
  ExportNotes: option(false),
  // Without it a JPEG is copied whole, with the place where it was taken.
  ReduceImageResolution: option(true),
})}`;

const START_POLL_MS = 50;

/**
 * One LibreOffice that stays open, since starting takes ten times as long as converting. A second `soffice` with the
 * same profile hands its arguments to the first, and returns when the work is done.
 */
export class OfficeProcess {
  private readonly running = new Set<Confined>();
  private stopping: Promise<void> | undefined;

  private constructor(
    private readonly program: string,
    private readonly folder: string,
    private readonly memoryBytes: number,
  ) {}

  static async create(program: string, memoryBytes: number): Promise<OfficeProcess> {
    return new OfficeProcess(program, await realpath(await mkdtemp(join(tmpdir(), 'chancela-office-'))), memoryBytes);
  }

  get isStopped(): boolean {
    return this.stopping !== undefined;
  }

  /** False if it ended or was stopped before it was ready. */
  async start(): Promise<boolean> {
    // LibreOffice quits when its last document closes, so one stays open. Its lock shows that the start is over.
    const kept = join(this.folder, 'open.txt');
    await writeFile(kept, 'open\n');
    await writeProfile(join(this.folder, 'profile'));
    const office = await this.run([kept]);
    void office.ended.then(() => this.stop()).catch(() => undefined);
    while (!this.isStopped && !existsSync(join(this.folder, '.~lock.open.txt#'))) await sleep(START_POLL_MS);
    return !this.isStopped;
  }

  /** Null if it made no PDF. It exits with 0 even then. */
  async convert(bytes: Uint8Array, format: OfficeFormat, maxBytes: number): Promise<Buffer | 'too_large' | null> {
    const work = await mkdtemp(join(this.folder, 'work-'));
    try {
      const [given, made] = [join(work, `document.${format}`), join(work, 'document.pdf')];
      await writeFile(given, bytes);
      const call = await this.run([`--infilter=${FILTERS[format]}`, '--convert-to', EXPORT, '--outdir', work, given]);
      await call.ended;
      if (this.isStopped || !existsSync(made)) return null;
      if ((await stat(made)).size > maxBytes) return 'too_large';
      const pdf = await readFile(made);
      return pdf.subarray(-32).includes('%%EOF') ? pdf : null;
    } finally {
      await rm(work, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  /** Ends its processes, and removes all that they wrote. */
  stop(): Promise<void> {
    this.stopping ??= (async () => {
      for (const one of this.running) one.kill();
      await Promise.all([...this.running].map(({ ended }) => ended));
      await rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
      await rm(this.socket, { force: true });
    })();
    return this.stopping;
  }

  private async run(given: string[]): Promise<Confined> {
    const { program, folder, memoryBytes } = this;
    const command = [program, `-env:UserInstallation=${this.profileUrl}`, '--headless', '--norestore', ...given];
    const started = await startConfined(command, { folder, memoryBytes });
    this.running.add(started);
    void started.ended.then(() => this.running.delete(started));
    if (this.isStopped) started.kill();
    return started;
  }

  private get profileUrl(): string {
    return pathToFileURL(join(this.folder, 'profile')).href;
  }

  /** LibreOffice names it after its profile, always puts it in /tmp, and leaves it there when killed. */
  private get socket(): string {
    const digest = [...createHash('md5').update(this.profileUrl, 'utf16le').digest()];
    return `/tmp/OSL_PIPE_${process.getuid?.()}_SingleOfficeIPC_${digest.map((byte) => byte.toString(16)).join('')}`;
  }
}
