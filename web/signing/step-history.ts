// Each step is an entry in the tab's history, so that the browser's Back leads to the one before.
import { useEffect, useEffectEvent } from 'react';

/** The id of a task, or null for the document with no step over it. */
type Step = string | null;

interface Entry {
  step: Step;
  /** How many entries the page has added, up to this one. */
  depth: number;
}

/** A frame shares its history with the site around it, whose own Back must keep working. */
const ownsHistory = parent === window;

const currentEntry = (): Entry => history.state ?? { step: null, depth: 0 };

/** `show` opens the step that the signer went back or forward to, or one that must come first, and says which. */
export function useStepHistory(step: Step, show: (step: Step) => Step): void {
  useEffect(() => {
    const entry = currentEntry();
    if (ownsHistory && entry.step !== step) history.pushState({ step, depth: entry.depth + 1 }, '');
  }, [step]);

  const arrive = useEffectEvent(() => {
    const entry = currentEntry();
    history.replaceState({ ...entry, step: show(entry.step) }, '');
  });
  useEffect(() => {
    const listener = (): void => arrive();
    addEventListener('popstate', listener);
    return () => removeEventListener('popstate', listener);
  }, []);
}

/** Once there are no steps to return to, one Back leaves the page. */
export function leaveSteps(): void {
  const { depth } = currentEntry();
  if (depth > 0) history.go(-depth);
}
