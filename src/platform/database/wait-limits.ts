export const DEFAULT_TIMEOUT_SECONDS = 15;

/** How long each wait on the database may last. They keep their proportions, so one setting moves them all. */
export interface WaitLimits {
  /** For a row's lock, or SQLite's write lock. */
  lockMs: number;
  /** For a connection, or a turn at one. */
  connectionMs: number;
  /** For one statement, and between two statements of a transaction. */
  statementMs: number;
  /** For any answer at all. Longer than a statement's limit, so that a working server cancels the statement first. */
  silenceMs: number;
  /** Between the signs of life that long work gives and asks for. */
  pulseMs: number;
}

export function waitLimits(timeoutSeconds: number = DEFAULT_TIMEOUT_SECONDS): WaitLimits {
  const third = Math.round((timeoutSeconds * 1000) / 3);
  return { lockMs: third, connectionMs: 2 * third, statementMs: 3 * third, silenceMs: 4 * third, pulseMs: third };
}
