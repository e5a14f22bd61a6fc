import { after, HOUR, MINUTE, SECOND } from '../../../domain/time.js';
import type { Message } from '../../../platform/database/index.js';
import type { Route } from './lanes.js';

const FAILURES_TO_BRAKE = 3;
const SHORTEST_GAP = 5 * SECOND;

interface Trouble {
  /** The first few messages that failed with no success since. */
  failed: Set<string>;
  since: Date;
  lastTry: Date;
  reply: string;
}

export interface Hold {
  until: Date;
  reply: string;
}

const elapsed = (since: Date, now: Date): number => now.getTime() - since.getTime();
const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
const gapAfter = ({ since, lastTry }: Trouble): number => within(elapsed(since, lastTry), SHORTEST_GAP, MINUTE);

/**
 * Keeps a backlog from hammering a route that is failing: after a few failures in a row, one message at a time finds
 * out whether it works. Each worker learns for itself, and forgetting costs only those few tries.
 */
export class Brakes {
  private readonly troubles = new Map<string, Trouble>();
  private readonly wokenAt = new Map<string, Date>();
  private readonly credentials = new Map<string, string>();

  /** Forgets a route's failures when its credentials change, since the new ones may work. */
  noteCredentials({ pattern }: Route, edition: string): void {
    if (this.credentials.get(pattern) !== edition) this.troubles.delete(pattern);
    this.credentials.set(pattern, edition);
  }

  /** How long the message must wait, or null if it may be tried now. It then counts as the failing route's one try. */
  holdFor({ failures }: Pick<Message, 'failures'>, routes: Route[], now: Date): Hold | null {
    const braked = routes.flatMap((route) => this.braked(route) ?? []);
    // A message that was never tried waits less, so that new mail leaves soon after the route is back.
    const closed = braked.find(
      (trouble) => Math.abs(elapsed(trouble.lastTry, now)) < (failures > 0 ? gapAfter(trouble) : SHORTEST_GAP),
    );
    if (closed)
      return { until: after(now, within(elapsed(closed.since, now), MINUTE, 10 * MINUTE)), reply: closed.reply };
    for (const trouble of braked) trouble.lastTry = now;
    return null;
  }

  /** Answers with the earliest time at which the route may be tried again. */
  failed(route: Route, messageId: string, reply: string, now: Date): Date {
    for (const [pattern, { lastTry }] of this.troubles)
      if (elapsed(lastTry, now) > 2 * HOUR) this.troubles.delete(pattern);
    const trouble = this.troubles.get(route.pattern) ?? { failed: new Set(), since: now, lastTry: now, reply };
    if (trouble.failed.size < FAILURES_TO_BRAKE) trouble.failed.add(messageId);
    this.troubles.set(route.pattern, Object.assign(trouble, { lastTry: now, reply }));
    return this.braked(route) ? after(now, gapAfter(trouble)) : now;
  }

  /**
   * Records a success, and returns whether to retry the messages that wait on the route. That happens at most once a
   * minute, or every success would retry the messages that always fail.
   */
  worked({ pattern }: Route, now: Date): boolean {
    if (!this.troubles.delete(pattern)) return false;
    for (const [woken, at] of this.wokenAt) if (Math.abs(elapsed(at, now)) >= MINUTE) this.wokenAt.delete(woken);
    if (this.wokenAt.has(pattern)) return false;
    this.wokenAt.set(pattern, now);
    return true;
  }

  private braked({ pattern }: Route): Trouble | undefined {
    const trouble = this.troubles.get(pattern);
    return trouble?.failed.size === FAILURES_TO_BRAKE ? trouble : undefined;
  }
}
