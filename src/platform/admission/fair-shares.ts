export interface Share {
  readonly party: string;
  readonly amount: number;
}

export interface Ask extends Share {
  /** The shares that the asker already holds. It keeps them while it waits for this one. */
  holding: Share[];
  /** Ends the wait, with its reason. */
  signal: AbortSignal;
}

interface Waiter extends Ask {
  grant(share: Share): void;
}

interface Party {
  held: number;
  waiting: Waiter[];
}

/**
 * A limited thing, such as memory or threads. The party that holds least is served first, and equals take turns.
 * Nobody overtakes an ask that doesn't fit yet, so a large one is not starved by a stream of small ones.
 */
export class FairShares {
  private readonly shares = new Set<Share>();
  /** In the order of their turns. */
  private readonly parties = new Map<string, Party>();
  private used = 0;

  /** A party may hold more than `perParty` only if a single request of its own is that large. */
  constructor(
    private readonly capacity: number,
    private readonly perParty: number,
  ) {}

  get standing(): { used: number; waiting: number } {
    return { used: this.used, waiting: this.waiters().length };
  }

  waitingOf(party: string): number {
    return this.parties.get(party)?.waiting.length ?? 0;
  }

  has(share: Share): boolean {
    return this.shares.has(share);
  }

  take(ask: Ask): Promise<Share> {
    const { signal } = ask;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const party = this.parties.get(ask.party) ?? { held: 0, waiting: [] };
      const leave = (): void => {
        this.dequeue(waiter);
        this.settle(ask.party, 0);
        reject(signal.reason);
        this.serve();
      };
      const grant = (share: Share): void => {
        signal.removeEventListener('abort', leave);
        resolve(share);
      };
      const waiter = { ...ask, grant };
      signal.addEventListener('abort', leave, { once: true });
      party.waiting.push(waiter);
      this.parties.set(ask.party, party);
      this.serve();
    });
  }

  give(share: Share): void {
    if (!this.shares.delete(share)) return;
    this.settle(share.party, -share.amount);
    this.serve();
  }

  private serve(): void {
    for (let waiter = this.next(); waiter; waiter = this.next()) {
      const share = { party: waiter.party, amount: waiter.amount };
      this.dequeue(waiter);
      this.shares.add(share);
      this.settle(share.party, share.amount);
      waiter.grant(share);
    }
  }

  private next(): Waiter | undefined {
    const fits = ({ amount }: Waiter): boolean => this.used + amount <= this.capacity;
    const waiters = this.waiters();
    // Work that was let in goes first, since finishing it is what makes room.
    const [admitted] = waiters.filter(({ holding }) => holding.some((share) => this.has(share)));
    if (admitted) {
      // When every holder is waiting for more, none would ever give back. One goes over the capacity instead.
      const stuck = new Set(waiters.flatMap(({ holding }) => holding));
      return fits(admitted) || [...this.shares].every((share) => stuck.has(share)) ? admitted : undefined;
    }
    const [first] = [...this.parties.values()]
      .filter(({ held, waiting: [head] }) => head && (held === 0 || held + head.amount <= this.perParty))
      .sort((one, other) => one.held - other.held)
      .map(({ waiting }) => waiting[0]);
    return first && (fits(first) || this.shares.size === 0) ? first : undefined;
  }

  private waiters(): Waiter[] {
    return [...this.parties.values()].flatMap(({ waiting }) => waiting);
  }

  private dequeue(waiter: Waiter): void {
    const waiting = this.parties.get(waiter.party)?.waiting;
    waiting?.splice(waiting.indexOf(waiter), 1);
  }

  /** Records a change in what a party holds, and moves that party to the back of the line. */
  private settle(name: string, change: number): void {
    const party = this.parties.get(name) as Party;
    party.held += change;
    this.used += change;
    const isGone = party.held === 0 && party.waiting.length === 0;
    if (isGone || change !== 0) this.parties.delete(name);
    if (!isGone) this.parties.set(name, party);
  }
}
