import { useState } from 'react';
import type { RequestError } from '../../ui/request';

export type Way = 'undo' | 'redo';

/** Undo and redo, as the frame offers them. */
export interface History {
  can(way: Way): boolean;
  go(way: Way): void;
  busy?: boolean;
  error?: RequestError | null;
}

/** The states to go back and forward to. */
export interface Timeline<State> {
  /** Call with the state before a change. The changes of one gesture are undone together, unless `alone`. */
  record(before: State, alone?: 'alone'): void;
  peek(way: Way): State | undefined;
  /** Call once the state that `peek` gave has taken the place of `left`. */
  arrive(way: Way, left: State): void;
  clear(): void;
}

const LONGEST = 200;

export function isTextField(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches('textarea, input:not([type=checkbox], [type=radio], [type=file])');
}

// A gesture is a click, a drag, a key held down, or all that is typed in one visit to a field.
let gesture = 0;
addEventListener('pointerdown', () => gesture++, true);
addEventListener('click', () => gesture++, true);
addEventListener(
  'focusin',
  ({ target }) => (target as Element).matches?.('input, textarea, select') && gesture++,
  true,
);
addEventListener('keydown', ({ repeat, target }) => repeat || isTextField(target) || gesture++, true);

export function useTimeline<State>(earlier: State[] = []): Timeline<State> {
  const [, render] = useState({});
  const [timeline] = useState((): Timeline<State> => {
    let states: Record<Way, State[]> = { undo: earlier, redo: [] };
    let recorded: number | null = null;
    function change(next: typeof states, by: number | null = null): void {
      [states, recorded] = [next, by];
      render({});
    }
    return {
      record(before, alone) {
        if (!alone && recorded === gesture) return;
        change({ undo: [...states.undo.slice(1 - LONGEST), before], redo: [] }, alone ? null : gesture);
      },
      peek: (way) => states[way].at(-1),
      arrive(way, left) {
        const other = way === 'undo' ? 'redo' : 'undo';
        change({ ...states, [way]: states[way].slice(0, -1), [other]: [...states[other], left] });
      },
      clear: () => change({ undo: [], redo: [] }),
    };
  });
  return timeline;
}
