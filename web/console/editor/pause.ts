import { useEffect, useRef } from 'react';

const PAUSE_MS = 800;

/** Gives a function to call at each change. `act` runs once the changes pause. */
export function useAfterPause(act: () => unknown): () => void {
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  return () => {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(act, PAUSE_MS);
  };
}
