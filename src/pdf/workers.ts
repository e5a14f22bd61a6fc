import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { PdfRefusal, quoteNames } from './refusal.js';
import type { SealInput } from './sealing-types.js';
import type { TaskInput, TaskName, TaskOutput } from './tasks.js';
import type { TaskFailure, TaskReply } from './worker.js';

export interface PdfWorkers {
  /**
   * `prepare` runs only once a worker is free, so files wait in storage rather than in memory.
   * The input is copied and stays usable, but for bytes given to `handOver`. The bytes of the output are moved.
   */
  run<Name extends TaskName>(name: Name, prepare: () => Promise<TaskInput<Name>>): Promise<TaskOutput<Name>>;
  close(): Promise<void>;
}

export interface PdfWorkerLimits {
  timeLimitMs: number;
  heapLimitMb: number;
  /** How long a thread with nothing to do keeps its memory. */
  idleMs: number;
  /** Threads for intake, and as many again for all other work. */
  threads: number;
}

const DEFAULT_LIMITS: PdfWorkerLimits = {
  timeLimitMs: 30_000,
  heapLimitMb: 1024,
  idleMs: 20_000,
  // At least two, so that one slow file does not hold up every other.
  threads: Math.min(4, Math.max(2, availableParallelism())),
};

// A thread cannot run TypeScript, so this is the compiled file whether we are in src/pdf or in dist/server/pdf.
const PACKAGE_ROOT = new URL(import.meta.url.endsWith('.ts') ? '../../' : '../../../', import.meta.url);
const WORKER_FILE = new URL('dist/server/pdf/worker.js', PACKAGE_ROOT).href;

const THREAD_START_LIMIT_MS = 180_000;

const INTAKE_TASKS: TaskName[] = [
  'seal',
  'watermark',
  'addBlankFields',
  'measurePages',
  'fitTexts',
  'firstTooLong',
  'printTexts',
];

const handedOver = new WeakSet<object>();

/** Marks bytes at the top level of an input as not needed again, which saves copying a large file. */
export function handOver(bytes: Uint8Array): Uint8Array {
  // A slice shares its memory with other buffers, which moving would empty.
  if (bytes.byteLength === bytes.buffer.byteLength) handedOver.add(bytes);
  return bytes;
}

export function createPdfWorkers(overrides: Partial<PdfWorkerLimits> = {}): PdfWorkers {
  const limits = { ...DEFAULT_LIMITS, ...overrides };
  // Someone is waiting for an upload, so a backlog of certifications must not take its threads.
  const intake = createLane(limits);
  const background = createLane(limits);
  return {
    run: (name, prepare) => (INTAKE_TASKS.includes(name) ? intake : background).run(name, prepare),
    close: async () => {
      await Promise.all([intake.close(), background.close()]);
    },
  };
}

function createLane(limits: PdfWorkerLimits): PdfWorkers {
  const whenFree = pLimit(limits.threads);
  const pool = new Piscina({
    filename: WORKER_FILE,
    minThreads: 0,
    maxThreads: limits.threads,
    idleTimeout: limits.idleMs,
    resourceLimits: { maxOldGenerationSizeMb: limits.heapLimitMb },
    // A thread that blocks between tasks never gets to free what the last one left behind.
    atomics: 'disabled',
    recordTiming: false,
    execArgv: [],
  });
  // A thread that dies between tasks is replaced by the next task; unheard, the event would end the server.
  pool.on('error', () => {});
  // A task's time runs from when it begins. On a busy machine, starting a thread could use it all up, time after time.
  const whenBegun = new Map<number, () => void>();
  let lastId = 0;
  pool.on('message', ({ begun }: { begun: number }) => whenBegun.get(begun)?.());

  async function runNow<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    const id = ++lastId;
    const overdue = new AbortController();
    const { signal } = overdue;
    let timer = setTimeout(() => overdue.abort(), THREAD_START_LIMIT_MS);
    whenBegun.set(id, () => {
      whenBegun.delete(id);
      clearTimeout(timer);
      timer = setTimeout(() => overdue.abort(), limits.timeLimitMs);
    });
    const transferList = Object.values(input).flatMap((value) => (handedOver.has(value) ? value.buffer : []));
    const reply: TaskReply = await pool
      .run({ id, name, input }, { signal, transferList })
      .catch((error: NodeJS.ErrnoException) => {
        if (signal.aborted && whenBegun.has(id)) throw new Error('A PDF thread did not start in time.');
        if (signal.aborted) throw pastLimit(name, input, `${limits.timeLimitMs / 1000} seconds`);
        if (error.code === 'ERR_WORKER_OUT_OF_MEMORY')
          throw pastLimit(name, input, `${limits.heapLimitMb} MB of memory`);
        throw error;
      })
      .finally(() => {
        whenBegun.delete(id);
        clearTimeout(timer);
      });
    if ('failure' in reply) throw revive(reply.failure);
    return reply.output as TaskOutput<Name>;
  }

  return {
    run: (name, prepare) => whenFree(() => prepare().then((input) => runNow(name, input))),
    close: () => pool.destroy(),
  };
}

function pastLimit(name: TaskName, input: unknown, limit: string): Error {
  if (name !== 'seal') return new Error(`The PDF task "${name}" needed more than the limit of ${limit}.`);
  const files = quoteNames((input as SealInput).files);
  return new PdfRefusal('pdf_too_complex', `Reading ${files} needs more than the limit of ${limit}.`);
}

function revive(failure: TaskFailure): Error {
  if (failure.name !== 'PdfRefusal') return Object.assign(new Error(failure.message), failure);
  return new PdfRefusal(failure.code as PdfRefusal['code'], failure.message);
}
