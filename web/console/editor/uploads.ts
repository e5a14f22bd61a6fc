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
  /** Cancels it, or puts its refusal away. */
  dismiss(): void;
}

export interface Uploads {
  list: Upload[];
  add(files: File[]): void;
  replace(fileId: string, file: File): void;
}

/** Files go one at a time, in the order given. One that is refused stays listed with its reason. */
export function useUploads<Read extends Subject>(
  kind: Kind<Read>,
  undoably: (change: (newest: Read) => Promise<Read>) => Promise<Read>,
): Uploads {
  const { write } = kind.useWriter();
  const [list, setList] = useState<Upload[]>([]);
  const lastKey = useRef(0);

  function start(file: File, replacedId?: string): void {
    const key = ++lastKey.current;
    const cancelling = new AbortController();
    const update = (changes: Partial<Upload>): void =>
      setList((uploads) => uploads.map((one) => (one.key === key ? { ...one, ...changes } : one)));
    function dismiss(): void {
      cancelling.abort();
      setList((uploads) => uploads.filter((one) => one.key !== key));
    }
    async function send(newest: Read): Promise<Read> {
      if (file.size > LIMITS.fileBytes) throw new RequestError('file_too_large');
      if (!replacedId && newest.files.length >= LIMITS.files) throw new RequestError('too_many_files');
      const upload = new FormData();
      upload.append('file', file);
      const sending = { upload, signal: cancelling.signal, onProgress: (progress: number) => update({ progress }) };
      return replacedId ? kind.replaceFile(newest, replacedId, sending) : kind.addFile(newest, sending);
    }
    setList((uploads) => [...uploads, { key, name: file.name, progress: null, dismiss }]);
    write(() => undoably(send)).then(dismiss, (error) => update({ error }));
  }

  return {
    list,
    add(files) {
      for (const file of files) start(file);
    },
    replace: (fileId, file) => start(file, fileId),
  };
}
