import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { type Answer, api } from '../kit/api';
import { queryClient, type Reading } from '../kit/queries';
import { toast } from '../kit/toast';
import { useChangeText } from './change-messages';
import { type DraftPart, inTurn, type PartOf } from './editing';
import type { Kind, Subject } from './kind';
import { useText } from './messages';
import { useAfterPause } from './pause';
import { type Edited, useEdited } from './steps';
import { type History, useTimeline } from './timeline';

type Unfinished = Answer<'GET /envelopes/:id/unfinished'>;
export type TypedStepName = keyof Unfinished;

export interface TypedStep<Value> extends DraftPart<Value> {
  history: History;
  /** Whether the server holds what is typed, though not yet as part of the subject. */
  kept: boolean;
}

const keyOf = (id: string | null): unknown[] => ['unfinished', id];

/** The steps that were left half filled. The editor reads them before it shows any step. */
export function useUnfinished({ area, id }: Edited): Reading<Unfinished> {
  return useQuery({
    queryKey: keyOf(id),
    queryFn: () => (id ? api(`GET /${area}/:id/unfinished`, { params: { id } }) : {}),
    gcTime: 0,
    refetchOnMount: false,
  }) as Reading<Unfinished>;
}

export function readUnfinishedAgain(id: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: keyOf(id) });
}

/** What was typed over a part that has changed since is dropped, as it is on screen. */
function restored<Value>(form: string | undefined, saved: Value): Value | undefined {
  if (form === undefined) return undefined;
  const { over, value } = JSON.parse(form);
  return JSON.stringify(over) === JSON.stringify(saved) ? value : saved;
}

/**
 * A step that is a form. Only a form that passes every check can become part of the subject, so until then the server
 * keeps it aside, at each pause and on any way out of the step. A draft is not sent while one is kept.
 */
export function useTypedStep<Read extends Subject, Value>(
  kind: Kind<Read>,
  subject: Read,
  step: TypedStepName,
  read: (subject: Read) => Value,
  send: (value: Value, base: Read) => Promise<Read>,
): TypedStep<Value> {
  const t = useChangeText();
  const stepName = useText()(`step.${step}`);
  const { id } = subject;
  const keptForm = useUnfinished(useEdited()).data?.[step];
  const [initial] = useState(() => restored(keptForm, read(subject)));
  // What was kept may lack a signer, so one undo leads back to what is saved.
  const timeline = useTimeline<Value>(initial === undefined ? [] : [read(subject)]);
  const lastKept = useRef(initial);
  const knownForm = useRef(keptForm);
  const [shownKept, setShownKept] = useState(initial);

  function markKept(value: Value | undefined, form: string | undefined): void {
    [lastKept.current, knownForm.current] = [value, form];
    setShownKept(value);
  }

  async function note(value: Value | undefined, form: string | undefined): Promise<void> {
    await queryClient.cancelQueries({ queryKey: keyOf(id) });
    markKept(value, form);
    queryClient.setQueryData<Unfinished>(keyOf(id), (steps) => ({ ...steps, [step]: form }));
  }

  /** Makes the server's copy what is on screen, and answers whether it is. */
  function keep(): Promise<boolean> {
    return inTurn(async () => {
      const edit = part.unsaved();
      if (edit?.value === lastKept.current) return true;
      const differs = edit && JSON.stringify(edit.value) !== JSON.stringify(read(edit.base));
      const form = differs ? JSON.stringify({ over: read(edit.base), value: edit.value }) : null;
      const { version } = edit?.base ?? kind.latest(subject);
      await api(`PUT /${kind.area}/:id/unfinished`, { params: { id }, version, body: { step, form } });
      await note(edit?.value, form ?? undefined);
      return true;
    }).catch(() => false);
  }

  async function sendAndForget(value: Value, base: Read): Promise<Read> {
    const saved = await send(value, base);
    timeline.clear();
    await note(undefined, undefined);
    return saved;
  }

  const part: PartOf<Read, Value> = kind.useDraftPart(subject, read, sendAndForget, {
    initial,
    onDropped: timeline.clear,
    async mayLeaveUnsaved(leavesEditor) {
      const kept = await keep();
      if (kept && leavesEditor) toast(t('keptOnLeaving', { step: stepName }));
      return kept;
    },
    isSafe: (value) => value === lastKept.current,
  });
  const keepSoon = useAfterPause(keep);

  // Another tab has kept something else. Going on from what is on screen would write over it unseen.
  useEffect(() => {
    if (keptForm === knownForm.current) return;
    const isTyping = part.unsaved()?.value !== lastKept.current;
    const theirs = isTyping ? undefined : restored(keptForm, read(subject));
    markKept(theirs, keptForm);
    if (theirs === undefined) return;
    timeline.record(part.value, 'alone');
    part.set(() => theirs);
  }, [keptForm]);

  function set(change: (before: Value) => Value): void {
    part.set(change);
    keepSoon();
  }

  return {
    ...part,
    kept: part.changed && part.value === shownKept,
    set(change) {
      timeline.record(part.value);
      set(change);
    },
    discard() {
      timeline.record(part.value, 'alone');
      part.discard();
      void keep();
    },
    history: {
      busy: part.busy,
      can: (way) => timeline.peek(way) !== undefined,
      go(way) {
        set((present) => timeline.peek(way) ?? present);
        timeline.arrive(way, part.value);
      },
    },
  };
}
