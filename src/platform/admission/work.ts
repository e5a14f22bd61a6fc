// A request or a job is one piece of work. Whatever it calls can ask for memory or a turn in its name.
import { AsyncLocalStorage } from 'node:async_hooks';
import { Refusal } from '../../domain/errors.js';
import type { MemoryBudget } from './budget.js';
import type { FairShares, Share } from './fair-shares.js';

/** Smaller amounts are not counted, since a connection's own buffers can take as much. */
const NEGLIGIBLE_BYTES = 512 * 1024;
const RETRY_AFTER_SECONDS = 10;

export interface WorkTerms {
  /** Whose share it counts against, until `workFor` names a workspace. */
  party: string;
  /** For a request: aborts when its caller leaves. A job has no caller, and waits as long as it takes. */
  callerLeft?: AbortSignal;
}

interface Work extends WorkTerms {
  budget: MemoryBudget;
  /** Given back when the work ends. Null from then on. */
  kept: Share[] | null;
}

interface Scope {
  work: Work;
  /** The memory held by the `withMemory` calls that enclose this scope. */
  shares: Share[];
}

const scopes = new AsyncLocalStorage<Scope>();

export async function asWork<Result>(
  budget: MemoryBudget,
  terms: WorkTerms,
  run: () => Promise<Result>,
): Promise<Result> {
  const work: Work = { ...terms, budget, kept: [] };
  try {
    return await scopes.run({ work, shares: [] }, run);
  } finally {
    for (const share of work.kept ?? []) budget.give(share);
    work.kept = null;
  }
}

export function workFor(workspaceId: string): void {
  const scope = scopes.getStore();
  if (scope) scope.work.party = workspaceId;
}

export const callerLeft = (): AbortSignal | undefined => scopes.getStore()?.work.callerLeft;

/** How much the `withMemory` calls around this one were given. */
export function memoryInHand(): number {
  return scopes.getStore()?.shares.reduce((sum, { amount }) => sum + amount, 0) ?? 0;
}

/** Runs once so many bytes are free. Inside another such call, only what that one doesn't cover is asked for. */
export async function withMemory<Result>(bytes: number, run: () => Promise<Result>): Promise<Result> {
  const scope = scopes.getStore();
  const share = scope && (await takeMemory(scope, bytes - memoryInHand()));
  if (!share) return run();
  try {
    return await scopes.run({ ...scope, shares: [...scope.shares, share] }, run);
  } finally {
    scope.work.budget.give(share);
  }
}

/** For what stays in memory until the request or the job ends, such as a body. */
export async function keepMemory(bytes: number): Promise<void> {
  const scope = scopes.getStore();
  const share = scope && (await takeMemory(scope, bytes));
  if (!share) return;
  if (scope.work.kept) scope.work.kept.push(share);
  else scope.work.budget.give(share);
}

/** Runs in one of a few places, such as threads. `run` must not ask for memory, whose holders may be waiting here. */
export async function inTurn<Result>(places: FairShares, run: () => Promise<Result>): Promise<Result> {
  const share = await wait(places, scopes.getStore()?.work, 1, []);
  try {
    return await run();
  } finally {
    places.give(share);
  }
}

function takeMemory({ work, shares }: Scope, bytes: number): Promise<Share> | undefined {
  if (bytes < NEGLIGIBLE_BYTES) return undefined;
  const holding = [...(work.kept ?? []), ...shares];
  return wait(work.budget.partFor(bytes, holding), work, Math.ceil(bytes), holding);
}

async function wait(from: FairShares, work: Work | undefined, amount: number, holding: Share[]): Promise<Share> {
  const party = work?.party ?? '';
  const givingUp = new AbortController();
  const ask = { party, amount, holding, signal: givingUp.signal };
  if (!work?.callerLeft) return from.take(ask);
  const { callerLeft, budget } = work;
  callerLeft.throwIfAborted();
  if (from.waitingOf(party) >= budget.limits.queueLength) throw busy();
  const timer = setTimeout(() => givingUp.abort(busy()), budget.limits.patienceMs);
  const leave = (): void => givingUp.abort(callerLeft.reason);
  callerLeft.addEventListener('abort', leave);
  try {
    return await from.take(ask);
  } finally {
    clearTimeout(timer);
    callerLeft.removeEventListener('abort', leave);
  }
}

export function busy(): Refusal {
  return new Refusal('unavailable', 'The server is busy with other files. Try again shortly.', {
    meta: { retry_after_seconds: RETRY_AFTER_SECONDS },
  });
}
