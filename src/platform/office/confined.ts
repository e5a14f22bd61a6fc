import { execFile, spawn } from 'node:child_process';
import { promisify } from 'node:util';

export interface Confinement {
  /** Its home and its temporary folder. */
  folder: string;
  memoryBytes: number;
}

export interface Confined {
  /** Resolves when the program has gone, for whatever reason. */
  ended: Promise<void>;
  /** Ends it and all that it started. */
  kill(): void;
}

/**
 * The shell holds a pipe from the server. If the server is killed the pipe closes, and the shell removes the folder
 * and ends its whole group, so that neither a process nor a contract outlives the server.
 */
const GUARD = `
umask 077; ulimit -c 0; ulimit -d "$1"; shift
("$@"; kill -KILL 0) </dev/null &
trap '' TERM; read -r _
kill -TERM 0; sleep 1; rm -rf "$HOME"; kill -KILL 0`;

/** For a field that prints today's date, which in UTC is tomorrow's from 21:00. In this form it needs no zone files. */
const BRASILIA = '<-03>3';

const WITHOUT_NETWORK = ['--map-current-user', '--net'];
let isolation: Promise<string[]> | undefined;

/** A network namespace with nothing in it, where the system allows one. Most containers don't. */
function findIsolation(): Promise<string[]> {
  isolation ??= promisify(execFile)('unshare', [...WITHOUT_NETWORK, 'true']).then(
    () => ['unshare', ...WITHOUT_NETWORK],
    () => [],
  );
  return isolation;
}

/** Starts a program in a group of its own, with a limit on its memory and none of the server's environment. */
export async function startConfined(command: string[], { folder, memoryBytes }: Confinement): Promise<Confined> {
  const kibibytes = String(Math.floor(memoryBytes / 1024));
  const child = spawn('/bin/sh', ['-c', GUARD, 'sh', kibibytes, ...(await findIsolation()), ...command], {
    cwd: folder,
    detached: true,
    env: { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, LANG: 'C.UTF-8', TZ: BRASILIA },
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  let isRunning = true;
  const ended = new Promise<void>((resolve) => {
    const end = (): void => {
      isRunning = false;
      resolve();
    };
    child.once('exit', end).once('error', end);
  });
  return {
    ended,
    kill() {
      try {
        if (isRunning && child.pid) process.kill(-child.pid, 'SIGKILL');
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
      }
    },
  };
}
