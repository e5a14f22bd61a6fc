import { asRequestError } from '../../ui/request';
import { api } from '../kit/api';
import { fieldsToSave, isBox, type Layout } from './fields/layout';
import type { Kind, Sending, Subject } from './kind';

/** Whether `held` has all that is in `sent`. The server may have filled in more. */
function has(held: object | undefined, sent: object): boolean {
  const values = new Map(Object.entries(held ?? {}));
  return Object.entries(sent).every(([key, value]) => JSON.stringify(values.get(key)) === JSON.stringify(value));
}

function isLayout(held: Layout, sent: Layout): boolean {
  const items = [...fieldsToSave(sent), ...sent.items.filter(isBox)];
  return (
    has(held.options, sent.options) &&
    held.items.length === items.length &&
    items.every((item, index) => has(held.items[index], item))
  );
}

function gainedUpload(before: Subject, { upload }: Sending): (after: Subject) => boolean {
  const name = upload.get('name') ?? (upload.get('file') as File).name;
  return ({ files }) => files.some((file) => file.name === name && !before.files.some(({ id }) => id === file.id));
}

/**
 * A change whose answer is lost may have been made. Taken for a failure, it would be repeated, and it would pass for
 * someone else's, which cannot be undone. So these writes read the subject again, and succeed if the change is there.
 */
export function survivingLostAnswers<Read extends Subject>(kind: Kind<Read>): Kind<Read> {
  async function confirmed(base: Read, write: Promise<Read>, isMade: (after: Read) => boolean): Promise<Read> {
    try {
      return await write;
    } catch (error) {
      if (asRequestError(error).code !== 'network') throw error;
      const after = (await api(`GET /${kind.area}/:id`, { params: { id: base.id } })) as Subject as Read;
      if (after.version === base.version + 1 && isMade(after)) return after;
      throw error;
    }
  }
  return {
    ...kind,
    saveLayout: (layout, base) =>
      confirmed(base, kind.saveLayout(layout, base), (after) => isLayout(kind.layoutOf(after), layout)),
    addFile: (base, sending) => confirmed(base, kind.addFile(base, sending), gainedUpload(base, sending)),
    replaceFile: (base, fileId, sending) =>
      confirmed(base, kind.replaceFile(base, fileId, sending), gainedUpload(base, sending)),
    arrangeFiles: (base, fileIds) =>
      confirmed(
        base,
        kind.arrangeFiles(base, fileIds),
        ({ files }) => files.map(({ id }) => id).join() === fileIds.join(),
      ),
  };
}
