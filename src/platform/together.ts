import { setImmediate as nextTurn } from 'node:timers/promises';

interface Group<Result> {
  callers: number;
  result: Promise<Result>;
}

type Together<Result> = (database: object, key: string, work: (callers: number) => Promise<Result>) => Promise<Result>;

/**
 * Callers with the same database and key, in one turn of the event loop, share one run of the first caller's `work`. It
 * starts after the last of them has asked, so unlike a cache it never gives a stale answer.
 */
export function together<Result>(): Together<Result> {
  const byDatabase = new WeakMap<object, Map<string, Group<Result>>>();
  return (database, key, work) => {
    const gathering = byDatabase.get(database) ?? new Map<string, Group<Result>>();
    byDatabase.set(database, gathering);
    const group: Group<Result> = gathering.get(key) ?? {
      callers: 0,
      result: nextTurn().then(() => {
        gathering.delete(key);
        return work(group.callers);
      }),
    };
    gathering.set(key, group);
    group.callers++;
    return group.result;
  };
}
