import { watchClockLeaps } from './clock-leaps.js';
import { CRASHES_OF_A_SUSPECT, crashesOf } from './crashes.js';
import type { Job, JobKind, Share } from './job.js';
import { claim, DEFAULT_LEASE_MS, type DueJob, findDue, kindsWithDueJobs, renew } from './leases.js';
import { enqueueUnlessQueued, retryParked } from './queue.js';
import { rewindJobs } from './rewind.js';
import { type JobServices, runJob } from './run-job.js';

const POLL_MS = 1000;
// One query fetches few jobs, since most of them may be of a group that has no room to run them.
const JOBS_PER_QUERY = 32;

function withOneSuspect(due: DueJob[]): DueJob[] {
  const laterSuspects = due.filter(({ unfinished }) => unfinished >= CRASHES_OF_A_SUSPECT).slice(1);
  return due.filter((job) => !laterSuspects.includes(job));
}

/** Claims due jobs while it has free slots, and keeps their leases alive while they run. */
export class JobRunner {
  private readonly running = new Map<Job, Promise<void>>();
  private timers: NodeJS.Timeout[] = [];
  private claiming: Promise<void> | null = null;
  private wokenMeanwhile = false;
  private clockUnchecked = false;
  /** Since when reading the queue has been failing or hanging, by the monotonic clock. Null after a read succeeds. */
  private tryingSince: number | null = null;
  /** Jobs whose result could not be written. Their rows look as if they crashed the process, which they did not. */
  private readonly survived = new Set<number>();
  private readonly hasClockLeapt: () => boolean;
  private readonly leaseMs: number;

  constructor(
    private readonly services: JobServices,
    private readonly kinds: JobKind[],
  ) {
    this.hasClockLeapt = watchClockLeaps(services.log);
    this.leaseMs = services.settings?.jobLeaseMs ?? DEFAULT_LEASE_MS;
  }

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
    this.timers = [setInterval(() => this.poll(), POLL_MS), setInterval(() => this.renewLeases(), this.leaseMs / 3)];
    db.onWork(() => this.wake());
    this.poll();
  }

  /** For how long it has been unable to read the queue. Zero for a runner that is idle, full or not started. */
  stalledMs(): number {
    return this.tryingSince === null ? 0 : performance.now() - this.tryingSince;
  }

  /** Resolves when nothing is running and nothing more is due. */
  async settle(): Promise<void> {
    this.poll();
    while (this.claiming || this.running.size > 0) await Promise.all([this.claiming, ...this.running.values()]);
  }

  /** Takes no more jobs, and waits for those that are running. */
  async stop(): Promise<void> {
    const [poll, renewal] = this.timers;
    this.timers = [];
    clearInterval(poll);
    await this.settle();
    clearInterval(renewal);
  }

  private poll(): void {
    this.clockUnchecked = true;
    this.wake();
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
      this.tryingSince ??= performance.now();
      try {
        if (this.clockUnchecked) await this.checkClock();
        const due = await kindsWithDueJobs(
          db.query,
          free.map(({ kind }) => kind),
          clock.now(),
        );
        // A restore commits its jobs and its hold together. Reading the hold second means that no restored job is seen
        // without it.
        const isHeld = await this.services.hold?.();
        const allowed = this.hasClockLeapt() ? free.filter(({ everyMs }) => !everyMs) : free;
        for (const kind of allowed) if (!isHeld && due.includes(kind.kind)) await this.fillSlots(kind);
        this.tryingSince = null;
      } catch (err) {
        log.error({ err }, 'The job queue could not be read');
        break;
      }
    }
    this.claiming = null;
  }

  private async checkClock(): Promise<void> {
    const { db, clock, log } = this.services;
    this.clockUnchecked = false;
    const jobs = await rewindJobs(db.query, clock.now(), this.leaseMs);
    if (jobs > 0) log.warn({ jobs }, 'Jobs were timed by a clock that was ahead, and were brought forward');
  }

  private async fillSlots(kind: JobKind): Promise<void> {
    const { db, clock } = this.services;
    const running = this.runningOf(kind);
    const groups = running.flatMap(({ groupKey }) => groupKey ?? []);
    const isFull = (group: string): boolean =>
      groups.filter((one) => one === group).length >= (kind.slotsPerGroup?.(group) ?? kind.slots);
    const sharesOf = (group: string): Share[] => kind.sharesOf?.(group) ?? [];
    const isSpent = ({ pattern, slots }: Share): boolean =>
      groups.flatMap(sharesOf).filter((share) => share.pattern === pattern).length >= slots;
    const hasRoom = (group: string): boolean => !isFull(group) && !sharesOf(group).some(isSpent);
    const spent = groups.flatMap(sharesOf).filter(isSpent);
    const wanted = {
      kind: kind.kind,
      limit: Math.min(kind.slots - running.length, JOBS_PER_QUERY),
      fullGroups: [...new Set(groups)].filter(isFull),
      fullShares: [...new Set(spent.map(({ pattern }) => pattern))],
      strictOrder: kind.strictOrder,
      noSuspects: [...this.running.keys()].some((job) => crashesOf(job) >= CRASHES_OF_A_SUSPECT),
    };
    const due = await findDue(db.query, wanted, clock.now());
    // A job that is running here can look due, if its lease could not be renewed or the clock has jumped.
    const chosen = withOneSuspect(due.filter(({ seq }) => !running.some((job) => job.seq === seq))).filter(
      ({ groupKey }) => groupKey === null || (hasRoom(groupKey) && groups.push(groupKey)),
    );
    if (chosen.length === 0) return;
    const seqs = chosen.map(({ seq }) => seq);
    const claimed = await db.unsynced((queries) => claim(queries, seqs, clock.now(), this.leaseMs));
    for (const job of claimed.toSorted((one, other) => one.seq - other.seq))
      this.run(kind, this.survived.delete(job.seq) ? { ...job, unfinished: 1 } : job);
    // There may be more jobs behind those that this query found.
    if (due.length === wanted.limit || (wanted.fullGroups.length > 0 && claimed.length > 0)) this.wokenMeanwhile = true;
  }

  private run(kind: JobKind, job: Job): void {
    const run = runJob(this.services, kind, job).then((recorded) => {
      if (!recorded) this.survived.add(job.seq);
      this.running.delete(job);
      this.wake();
    });
    this.running.set(job, run);
  }

  private runningOf({ kind }: JobKind): Job[] {
    return [...this.running.keys()].filter((job) => job.kind === kind);
  }

  private renewLeases(): void {
    if (this.running.size === 0) return;
    const { db, log } = this.services;
    renew(db.query, [...this.running.keys()], this.leaseMs).catch((err) =>
      log.error({ err }, 'Job leases could not be renewed'),
    );
  }
}
