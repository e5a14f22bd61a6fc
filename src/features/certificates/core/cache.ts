import type { Context } from '../../context.js';

type Cache<Value> = (context: Context, key: string, version: string, load: () => Promise<Value>) => Promise<Value>;

/** Caches the latest version of each key while the installation is open. Concurrent callers share one load. */
export function cacheFor<Value>(): Cache<Value> {
  const byInstallation = new WeakMap<Context['db'], Map<string, { version: string; value: Promise<Value> }>>();
  return ({ db }, key, version, load) => {
    const entries = byInstallation.get(db) ?? new Map();
    byInstallation.set(db, entries);
    const known = entries.get(key);
    if (known?.version === version) return known.value;
    const value = load();
    entries.set(key, { version, value });
    value.catch(() => entries.delete(key));
    return value;
  };
}
