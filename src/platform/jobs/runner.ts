import type { Job, JobKind } from './job.js';
import { claim, findDue, kindsWithDueJobs, LEASE_MS, renew } from './leases.js';
import { enqueueUnlessQueued, retryParked } from './queue.js';
import { type JobServices, runJob } from './run-job.js';

const POLL_MS = 1000;
// Most of what one look finds may belong to a group with few free slots, so a look is kept short.
const JOBS_PER_LOOK = 32;

/** Claims due jobs while it has free slots, and keeps their leases alive while they run. */
export class JobRunner {
  private readonly running = new Map<Job, Promise<void>>();
  private timers: NodeJS.Timeout[] = [];
  private claiming: Promise<void> | null = null;
  private wokenMeanwhile = false;

  constructor(
    private readonly services: JobServices,
    private readonly kinds: JobKind[],
  ) {}

  async start(): Promise<void> {
    const { db, clock } = this.services;
    await db.transact(async (tx) => {
      await retryParked(
        tx,
        this.kinds.map(({ kind }) => kind),
        clock.now(),
      );
      for (const { kind, everyMs } of this.kinds) {
        if (everyMs) await enqueueUnlessQueued(tx, { kind, subjectId: '', runAt: clock.now() });
      }
    });
    this.timers = [setInterval(() => this.wake(), POLL_MS), setInterval(() => this.renewLeases(), LEASE_MS / 3)];
    db.onWork(() => this.wake());
    this.wake();
  }

  /** Resolves when nothing is running and nothing more is due. */
  async settle(): Promise<void> {
    this.wake();
    while (this.claiming || this.running.size > 0) await Promise.all([this.claiming, ...this.running.values()]);
  }

  /** Takes no more jobs, and finishes those in hand. */
  async stop(): Promise<void> {
    const [poll, renewal] = this.timers;
    this.timers = [];
    clearInterval(poll);
    await this.settle();
    clearInterval(renewal);
  }

  private wake(): void {
    if (this.timers.length === 0) return;
    this.wokenMeanwhile = true;
    this.claiming ??= this.claimWhileWoken();
  }

  private async claimWhileWoken(): Promise<void> {
    const { db, clock, log } = this.services;
    while (this.wokenMeanwhile) {
      // SQLite answers without yielding, so a long queue would otherwise keep requests waiting.
      await new Promise(setImmediate);
      this.wokenMeanwhile = false;
      const free = this.kinds.filter((kind) => this.runningOf(kind).length < kind.slots);
      if (free.length === 0 || this.timers.length === 0) break;
      try {
        const due = await kindsWithDueJobs(
          db.query,
          free.map(({ kind }) => kind),
          clock.now(),
        );
        // Asked after the look, since a restore commits its jobs and its hold together.
        const isHeld = await this.services.hold?.();
        for (const kind of free) if (!isHeld && due.includes(kind.kind)) await this.fillSlots(kind);
      } catch (err) {
        log.error({ err }, 'The job queue could not be read');
        break;
      }
    }
    this.claiming = null;
  }

  private async fillSlots(kind: JobKind): Promise<void> {
    const { db, clock } = this.services;
    const running = this.runningOf(kind);
    const groups = running.flatMap(({ groupKey }) => groupKey ?? []);
    const isFull = (group: string): boolean =>
      groups.filter((one) => one === group).length >= (kind.slotsPerGroup?.(group) ?? kind.slots);
    const wanted = {
      kind: kind.kind,
      limit: Math.min(kind.slots - running.length, JOBS_PER_LOOK),
      fullGroups: [...new Set(groups)].filter(isFull),
      strictOrder: kind.strictOrder,
    };
    const due = await findDue(db.query, wanted, clock.now());
    const chosen = due.filter(({ groupKey }) => groupKey === null || (!isFull(groupKey) && groups.push(groupKey)));
    if (chosen.length === 0) return;
    const seqs = chosen.map(({ seq }) => seq);
    const claimed = await db.unsynced((queries) => claim(queries, seqs, clock.now()));
    for (const job of claimed.toSorted((one, other) => one.seq - other.seq)) {
      const run = runJob(this.services, kind, job).finally(() => {
        this.running.delete(job);
        this.wake();
      });
      this.running.set(job, run);
    }
    // There may be more jobs behind those that this look found.
    if (due.length === wanted.limit || (wanted.fullGroups.length > 0 && claimed.length > 0)) this.wokenMeanwhile = true;
  }

  private runningOf({ kind }: JobKind): Job[] {
    return [...this.running.keys()].filter((job) => job.kind === kind);
  }

  private renewLeases(): void {
    if (this.running.size === 0) return;
    const { db, log } = this.services;
    renew(db.query, [...this.running.keys()]).catch((err) => log.error({ err }, 'Job leases could not be renewed'));
  }
}
