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

/** How the editor reads and writes one kind of record: a draft or a template. */
export interface Editing<Subject> {
  /** Puts what the server answered on screen, in place of any older reading that is still on its way. */
  show(subject: Subject): Promise<Subject>;
  /** The newest reading, which may be ahead of the last render. */
  latest(subject: Subject): Subject;
  useWriter(): Writer<Subject>;
  /**
   * One step's part of the record, which is saved before any way out of the step. If someone else wrote first, what was
   * typed stays only where they left this part alone, so that repeating never undoes their work unseen.
   */
  useDraftPart<Value>(
    given: Subject,
    read: (subject: Subject) => Value,
    send: (value: Value, base: Subject) => Promise<Subject>,
  ): DraftPart<Value>;
}

let lastWrite: Promise<unknown> = Promise.resolve();

export function editing<Subject extends Versioned>(
  endpoint: 'GET /envelopes/:id' | 'GET /templates/:id',
  isEditable: (subject: Subject) => boolean,
): Editing<Subject> {
  const readings = { queryKey: [endpoint] };

  async function show(subject: Subject): Promise<Subject> {
    await queryClient.cancelQueries(readings);
    queryClient.setQueriesData<Subject>(readings, (shown) => (shown?.id === subject.id ? subject : shown));
    return subject;
  }

  function latest(subject: Subject): Subject {
    return queryClient.getQueriesData<Subject>(readings).find(([, read]) => read?.id === subject.id)?.[1] ?? subject;
  }

  function useWriter(): Writer<Subject> {
    const { mutateAsync, isPending, error, reset } = useMutation<Subject, RequestError, () => Promise<Subject>>({
      mutationFn: (change) => change().then(show),
      // Someone else has edited the record, or sent it.
      onError: ({ code }) => /stale_version|invalid_state/.test(code) && queryClient.invalidateQueries(readings),
    });
    function write(change: () => Promise<Subject>): Promise<Subject> {
      const written = lastWrite.then(() => mutateAsync(change));
      lastWrite = written.catch(() => {});
      return written;
    }
    return { write, busy: isPending, error, reset };
  }

  function useDraftPart<Value>(
    given: Subject,
    read: (subject: Subject) => Value,
    send: (value: Value, base: Subject) => Promise<Subject>,
  ): DraftPart<Value> {
    /** A value, and the reading on which it was made. */
    type Edit = { value: Value; base: Subject };
    const subject = (useApi(endpoint, { params: { id: given.id } }).data as Subject | undefined) ?? given;
    const { write, busy, error, reset } = useWriter();
    const [edit, setShownEdit] = useState<Edit | null>(null);
    const current = useRef(edit);
    function setEdit(next: Edit | null): void {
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
      setEdit(untouched && isEditable(base) ? { ...refused, base } : null);
    }

    async function save(): Promise<boolean> {
      if (!current.current) return true;
      return write(sendCurrent).then(
        () => true,
        (refusal) => {
          rebase(refusal);
          return false;
        },
      );
    }

    useBlocker({ shouldBlockFn: async () => !(await save()), enableBeforeUnload: () => current.current !== null });
    return {
      busy,
      error,
      save,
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
