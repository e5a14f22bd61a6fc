import { useMutation } from '@tanstack/react-query';
import { useBlocker } from '@tanstack/react-router';
import { useRef, useState } from 'react';
import type { Versioned } from '../../../src/domain/versions';
import type { RequestError } from '../../ui/request';
import { queryClient, useApi } from '../kit/queries';

export interface Writer<Subject> {
  /** Writes take turns, so each can use the version that the one before it left. */
  write(change: () => Promise<Subject>): Promise<Subject>;
  busy: boolean;
  error: RequestError | null;
  reset(): void;
}

export interface DraftPart<Value> extends Pick<Writer<unknown>, 'busy' | 'error'> {
  value: Value;
  changed: boolean;
  set(change: (before: Value) => Value): void;
  /** Resolves to whether nothing is left unsaved. */
  save(): Promise<boolean>;
  discard(): void;
}

/** A value, and the reading on which it was made. */
interface Edit<Subject, Value> {
  value: Value;
  base: Subject;
}

export interface PartOf<Subject, Value> extends DraftPart<Value> {
  /** As it is at this moment, which may be ahead of the last render. */
  unsaved(): Edit<Subject, Value> | null;
}

/** For a part that has somewhere else to keep what cannot be saved. */
interface Keeping<Value> {
  /** Unsaved from the start. */
  initial: Value | undefined;
  isSafe(value: Value): boolean;
  mayLeaveUnsaved(leavesEditor: boolean): Promise<boolean>;
  /** Someone else's edit has taken the place of this one. */
  onDropped(): void;
}

/** How the editor reads and writes one kind of record: a draft or a template. */
export interface Editing<Subject> {
  /** Puts what the server answered on screen, in place of any older reading that is still on its way. */
  show(subject: Subject): Promise<Subject>;
  /** The newest reading, which may be ahead of the last render. */
  latest(subject: Subject): Subject;
  /** Leaving the step waits for its writes, and stays if one is refused, so that no failure goes unseen. */
  useWriter(): Writer<Subject>;
  /**
   * One step's part of the record, which is saved before any way out of the step. If someone else wrote first, what was
   * typed stays only where they left this part alone, so that repeating never undoes their work unseen.
   */
  useDraftPart<Value>(
    given: Subject,
    read: (subject: Subject) => Value,
    send: (value: Value, base: Subject) => Promise<Subject>,
    keeping?: Keeping<Value>,
  ): PartOf<Subject, Value>;
}

let lastWrite: Promise<unknown> = Promise.resolve();
const writtenHere = new Set<string>();

export function inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
  const written = lastWrite.then(write);
  lastWrite = written.catch(() => {});
  return written;
}

export function wasWrittenHere({ id, version }: Versioned): boolean {
  return writtenHere.has(`${id} ${version}`);
}

export function editing<Subject extends Versioned>(
  endpoint: 'GET /envelopes/:id' | 'GET /templates/:id',
  isEditable: (subject: Subject) => boolean,
): Editing<Subject> {
  const readings = { queryKey: [endpoint] };

  async function show(subject: Subject): Promise<Subject> {
    writtenHere.add(`${subject.id} ${subject.version}`);
    await queryClient.cancelQueries(readings);
    queryClient.setQueriesData<Subject>(readings, (shown) => (shown?.id === subject.id ? subject : shown));
    return subject;
  }

  function latest(subject: Subject): Subject {
    return queryClient.getQueriesData<Subject>(readings).find(([, read]) => read?.id === subject.id)?.[1] ?? subject;
  }

  function useWrites(): Writer<Subject> {
    const { mutateAsync, isPending, error, reset } = useMutation<Subject, RequestError, () => Promise<Subject>>({
      mutationFn: (change) => change().then(show),
      // Someone else has edited the record or sent it, or else the change was made and only its answer was lost.
      onError: ({ code }) =>
        /stale_version|invalid_state|network/.test(code) && queryClient.invalidateQueries(readings),
    });
    return { write: (change) => inTurn(() => mutateAsync(change)), busy: isPending, error, reset };
  }

  function useWriter(): Writer<Subject> {
    const writer = useWrites();
    const underWay = useRef(new Set<Promise<unknown>>());
    useBlocker({
      shouldBlockFn: async () =>
        (await Promise.allSettled(underWay.current)).some(({ status }) => status === 'rejected'),
      enableBeforeUnload: () => underWay.current.size > 0,
    });
    function write(change: () => Promise<Subject>): Promise<Subject> {
      const written = writer.write(change).finally(() => underWay.current.delete(written));
      underWay.current.add(written);
      return written;
    }
    return { ...writer, write };
  }

  function useDraftPart<Value>(
    given: Subject,
    read: (subject: Subject) => Value,
    send: (value: Value, base: Subject) => Promise<Subject>,
    keeping?: Keeping<Value>,
  ): PartOf<Subject, Value> {
    const subject = (useApi(endpoint, { params: { id: given.id } }).data as Subject | undefined) ?? given;
    const { write, busy, error, reset } = useWrites();
    const [edit, setShownEdit] = useState<Edit<Subject, Value> | null>(
      keeping?.initial === undefined ? null : { value: keeping.initial, base: subject },
    );
    const current = useRef(edit);
    function setEdit(next: Edit<Subject, Value> | null): void {
      current.current = next;
      setShownEdit(next);
    }

    async function sendCurrent(): Promise<Subject> {
      const sent = current.current;
      if (!sent) return latest(subject);
      const saved = await show(await send(sent.value, sent.base));
      setEdit(current.current && current.current !== sent ? { ...current.current, base: saved } : null);
      return saved;
    }

    function rebase({ code }: RequestError): void {
      const [refused, base] = [current.current, latest(subject)];
      if (!refused || (code !== 'stale_version' && isEditable(base))) return;
      const untouched = JSON.stringify(read(base)) === JSON.stringify(read(refused.base));
      const stays = untouched && isEditable(base);
      setEdit(stays ? { ...refused, base } : null);
      if (!stays) keeping?.onDropped();
    }

    /** Resolves to the refusal, if there is one. */
    async function attempt(): Promise<RequestError | null> {
      if (!current.current) return null;
      return write(sendCurrent).then(
        () => null,
        (refusal) => {
          rebase(refusal);
          return refusal;
        },
      );
    }

    useBlocker({
      async shouldBlockFn({ current: from, next }) {
        const refusal = await attempt();
        if (!refusal) return false;
        return refusal.code === 'stale_version' || !(await keeping?.mayLeaveUnsaved(next.pathname !== from.pathname));
      },
      enableBeforeUnload: () => current.current !== null && !keeping?.isSafe(current.current.value),
    });
    return {
      busy,
      error,
      save: async () => (await attempt()) === null,
      unsaved: () => current.current,
      value: edit ? edit.value : read(subject),
      changed: edit !== null,
      set(change) {
        const base = current.current?.base ?? latest(subject);
        setEdit({ base, value: change(current.current ? current.current.value : read(base)) });
      },
      discard() {
        setEdit(null);
        reset();
      },
    };
  }

  return { show, latest, useWriter, useDraftPart };
}
