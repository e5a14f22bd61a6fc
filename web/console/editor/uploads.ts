import { useQuery } from '@tanstack/react-query';
import { useBlocker } from '@tanstack/react-router';
import { useRef, useState } from 'react';
import { LIMITS } from '../../../src/domain/limits';
import { RequestError } from '../../ui/request';
import type { Envelope } from '../envelopes/types';
import { api } from '../kit/api';
import { latest, show } from './draft';
import type { Editing } from './editing';

export interface Upload {
  key: number;
  name: string;
  /** From 0 to 1, and null while it waits its turn. */
  progress: number | null;
  error?: RequestError;
}

export interface Uploads {
  list: Upload[];
  add(files: File[]): void;
  dismiss(key: number): void;
}

/** Files go one at a time, in the order given. One that is refused stays listed with its reason. */
export function useUploads<Subject extends { files: unknown[] }>(
  { latest, useWriter }: Editing<Subject>,
  subject: Subject,
  post: (newest: Subject, sending: { upload: FormData; onProgress(share: number): void }) => Promise<Subject>,
): Uploads {
  const { write } = useWriter();
  const [list, setList] = useState<Upload[]>([]);
  const lastKey = useRef(0);
  const underWay = useRef(new Set<Promise<unknown>>());
  // Leaving waits for the uploads, and stays if one is refused, so that no file is missed unnoticed.
  useBlocker({
    shouldBlockFn: async () => (await Promise.allSettled(underWay.current)).some(({ status }) => status === 'rejected'),
    enableBeforeUnload: () => underWay.current.size > 0,
  });
  const dismiss = (key: number): void => setList((uploads) => uploads.filter((one) => one.key !== key));
  const update = (key: number, changes: Partial<Upload>): void =>
    setList((uploads) => uploads.map((one) => (one.key === key ? { ...one, ...changes } : one)));

  async function send(file: File, key: number): Promise<Subject> {
    const newest = latest(subject);
    if (file.size > LIMITS.fileBytes) throw new RequestError('file_too_large');
    if (newest.files.length >= LIMITS.files) throw new RequestError('too_many_files');
    const upload = new FormData();
    upload.append('file', file);
    const onProgress = (progress: number): void => update(key, { progress });
    return post(newest, { upload, onProgress });
  }

  function add(files: File[]): void {
    for (const file of files) {
      const key = ++lastKey.current;
      setList((uploads) => [...uploads, { key, name: file.name, progress: null }]);
      const sending = write(() => send(file, key));
      underWay.current.add(sending);
      sending
        .finally(() => underWay.current.delete(sending))
        .then(
          () => dismiss(key),
          (error) => update(key, { error }),
        );
    }
  }
  return { list, add, dismiss };
}

export interface FileRefusal {
  code: string;
  meta: Record<string, unknown> | null;
}

/** Has the server read the files that came unread, as a partner's do. Gives the refusal for each bad one, by id. */
export function useFileCheck({ id, files }: Envelope): Record<string, FileRefusal> {
  const check = useQuery({
    queryKey: ['file-check', id],
    enabled: files.some(({ pages }) => pages === null),
    refetchOnWindowFocus: false,
    async queryFn() {
      const { envelope, refused } = await api('POST /envelopes/:id/file-check', { params: { id } });
      if (envelope.version >= latest(envelope).version) await show(envelope);
      return refused;
    },
  });
  return check.data ?? {};
}
