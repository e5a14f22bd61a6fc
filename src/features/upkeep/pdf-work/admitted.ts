import { Crowded, isIntakeTask, type PdfWorkers } from '../../../pdf/index.js';
import { busy, callerLeft, FairShares, inTurn, memoryInHand, withMemory } from '../../../platform/admission/index.js';

const MIB = 1024 * 1024;

const TASK_BYTES = 4 * MIB;
/**
 * How many copies of a file are in memory at once: the upload, the sealed file, and a rehearsal or an update of that.
 */
const COPIES = 3;
/** For a file that takes far more than its size suggests, such as one of a million tiny objects. */
const ROOMY_BYTES = 416 * MIB;

/** Room for reading PDFs of this total size, for the tasks on them, and for keeping the result until it is stored. */
export function withPdfMemory<Result>(size: number, run: () => Promise<Result>): Promise<Result> {
  return withMemory(TASK_BYTES + COPIES * size, run);
}

/** The same threads, with each task waiting for memory and for its workspace's turn, and ending if its caller leaves. */
export function admitted(workers: PdfWorkers): PdfWorkers {
  // Uploads have their own threads, since a caller is waiting for them. One workspace may take two of each three.
  const intake = new FairShares(3, 2);
  const background = new FairShares(3, 2);
  return {
    run(name, prepare) {
      const isIntake = isIntakeTask(name);
      const attempt = (bytes: number, isLastTry: boolean): ReturnType<typeof workers.run<typeof name>> =>
        withMemory(bytes, () => {
          // A sealed envelope must be certified, so the last try of a background task has no memory limit.
          const shareBytes = isLastTry && !isIntake ? undefined : Math.max(bytes, memoryInHand());
          const terms = { signal: callerLeft(), shareBytes, isLastTry };
          return inTurn(isIntake ? intake : background, () => workers.run(name, prepare, terms));
        });
      return attempt(TASK_BYTES, false)
        .catch((error: unknown) =>
          error instanceof Crowded && !error.isSuspect ? attempt(TASK_BYTES, false) : Promise.reject(error),
        )
        .catch((error: unknown) => (error instanceof Crowded ? attempt(ROOMY_BYTES, true) : Promise.reject(error)))
        .catch((error: unknown) => Promise.reject(error instanceof Crowded && callerLeft() ? busy() : error));
    },
    close: () => workers.close(),
  };
}
