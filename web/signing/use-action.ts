import { useState } from 'react';
import { asRequestError, type RequestError } from '../ui/request';
import { useLink } from './link';
import { isDeadEnd, wayOnFrom } from './ways-on';

export interface Action {
  busy: boolean;
  error: RequestError | null;
  clear: () => void;
  run: (work: () => Promise<void>, onRefusal?: (refusal: RequestError) => void) => Promise<void>;
}

/** Runs a request. A refusal that ends the link replaces the whole page; any other is kept to be shown. */
export function useAction(): Action {
  const { signing, refresh, end } = useLink();
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<RequestError | null>(null);

  const run: Action['run'] = async (work, onRefusal) => {
    if (busy) return;
    setBusy(true);
    setError(null);
    try {
      await work();
    } catch (thrown) {
      const refusal = asRequestError(thrown);
      // A link that ran out while its receipt was open still shows it, with the way to a new link.
      if (isDeadEnd(refusal) && signing.receipt) return await refresh();
      if (isDeadEnd(refusal)) return end(refusal);
      if (wayOnFrom(refusal).rereads) await refresh();
      setError(refusal);
      onRefusal?.(refusal);
    } finally {
      setBusy(false);
    }
  };
  return { busy, error, run, clear: () => setError(null) };
}
