import { useBlocker } from '@tanstack/react-router';
import { useRef, useState } from 'react';
import { LIMITS } from '../../../src/domain/limits';
import { RequestError } from '../../ui/request';
import type { Kind, Subject } from './kind';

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
export function useUploads<Read extends Subject>(kind: Kind<Read>, subject: Read): Uploads {
  const { write } = kind.useWriter();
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

  async function send(file: File, key: number): Promise<Read> {
    const newest = kind.latest(subject);
    if (file.size > LIMITS.fileBytes) throw new RequestError('file_too_large');
    if (newest.files.length >= LIMITS.files) throw new RequestError('too_many_files');
    const upload = new FormData();
    upload.append('file', file);
    const onProgress = (progress: number): void => update(key, { progress });
    return kind.addFile(newest, { upload, onProgress });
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
