import { useRef, useState } from 'react';
import { LIMITS } from '../../../src/domain/limits';
import { RequestError } from '../../ui/request';
import { useConversionText } from './conversion-messages';
import { isPicture } from './file-types';
import type { Kind, Subject } from './kind';

/** Pictures that are to become one file. */
export interface Album {
  name: string;
  pictures: { key: number; file: File; caption: string }[];
  replacedId?: string;
}

export interface Upload {
  key: number;
  name: string;
  /** From 0 to 1, and null while it waits its turn. */
  progress: number | null;
  error?: RequestError;
  /** Cancels it, or puts its refusal away. */
  dismiss(): void;
  /** Takes refused pictures back to their dialog, with their captions. */
  reopen?(): void;
}

export interface Uploads {
  list: Upload[];
  add(files: File[]): void;
  /** Several files can replace one only if they are pictures. */
  replace(fileId: string, files: File[]): void;
  /** Waits for its captions. */
  album: Album | null;
  /** Null gives it up. */
  changeAlbum(album: Album | null): void;
  sendAlbum(): void;
}

function formOf(given: File | Album): FormData {
  const form = new FormData();
  if (given instanceof File) form.append('file', given);
  else {
    form.append('name', given.name);
    form.append('captions', JSON.stringify(given.pictures.map(({ caption }) => caption)));
    for (const { file } of given.pictures) form.append('file', file);
  }
  return form;
}

/** Files go one at a time, in the order given. One that is refused stays listed with its reason. */
export function useUploads<Read extends Subject>(
  kind: Kind<Read>,
  undoably: (change: (newest: Read) => Promise<Read>) => Promise<Read>,
): Uploads {
  const { write } = kind.useWriter();
  const [list, setList] = useState<Upload[]>([]);
  const [album, setAlbum] = useState<Album | null>(null);
  const lastKey = useRef(0);
  const usualName = useConversionText()('pictures.usualName');

  function start(given: File | Album, replacedId?: string): void {
    const key = ++lastKey.current;
    const cancelling = new AbortController();
    const update = (changes: Partial<Upload>): void =>
      setList((uploads) => uploads.map((one) => (one.key === key ? { ...one, ...changes } : one)));
    function dismiss(): void {
      cancelling.abort();
      setList((uploads) => uploads.filter((one) => one.key !== key));
    }
    async function send(newest: Read): Promise<Read> {
      const files = given instanceof File ? [given] : given.pictures.map(({ file }) => file);
      if (files.some(({ size }) => size > LIMITS.fileBytes)) throw new RequestError('file_too_large');
      if (!replacedId && newest.files.length >= LIMITS.files) throw new RequestError('too_many_files');
      const upload = formOf(given);
      const sending = { upload, signal: cancelling.signal, onProgress: (progress: number) => update({ progress }) };
      return replacedId ? kind.replaceFile(newest, replacedId, sending) : kind.addFile(newest, sending);
    }
    const reopen =
      given instanceof File
        ? undefined
        : () => {
            dismiss();
            setAlbum(given);
          };
    setList((uploads) => [...uploads, { key, name: given.name, progress: null, dismiss, reopen }]);
    write(() => undoably(send)).then(dismiss, (error) => update({ error }));
  }

  const uncaptioned = (files: File[]): Album['pictures'] =>
    files.map((file) => ({ key: ++lastKey.current, file, caption: '' }));
  const addPictures = (files: File[]): void => {
    const added = uncaptioned(files);
    setAlbum((open) => ({ name: usualName, ...open, pictures: [...(open?.pictures ?? []), ...added] }));
  };

  return {
    list,
    add(files) {
      const pictures = files.filter(isPicture);
      const areJoined = pictures.length > (album ? 0 : 1);
      for (const file of files) if (!areJoined || !isPicture(file)) start(file);
      if (areJoined) addPictures(pictures);
    },
    replace(replacedId, files) {
      if (files.length > 1) setAlbum({ name: usualName, pictures: uncaptioned(files), replacedId });
      else if (files[0]) start(files[0], replacedId);
    },
    album,
    changeAlbum: setAlbum,
    sendAlbum() {
      if (album) start({ ...album, name: album.name.trim() || usualName }, album.replacedId);
      setAlbum(null);
    },
  };
}
