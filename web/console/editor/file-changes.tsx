import type { ReactNode } from 'react';
import { refit } from '../../../src/domain/fields/refitting';
import { Alert } from '../../ui/alert';
import { pagesBefore } from '../envelopes/file-tabs';
import { useFieldTypeName } from '../envelopes/wording';
import { useBoxName } from '../templates/box-face';
import { useChangeText } from './change-messages';
import { type Item, isBox, isField } from './fields/layout';
import { useText as useFieldText } from './fields/messages';
import type { Kind, Subject } from './kind';

interface FileChangeProps<Read extends Subject> {
  kind: Kind<Read>;
  before: Read;
  after: Read;
  onUndo: () => void;
}

/** Says what removing or replacing a file did to its fields. Other changes say nothing. */
export function FileChange<Read extends Subject>({ kind, before, after, onUndo }: FileChangeProps<Read>): ReactNode {
  const t = useChangeText();
  const fieldText = useFieldText();
  const typeName = useFieldTypeName();
  const owners = kind.ownersOf(before);
  const boxName = useBoxName(owners);
  const index = before.files.findIndex(({ id }) => !after.files.some((file) => file.id === id));
  const old = before.files[index];
  if (!old) return null;
  const { items } = kind.layoutOf(before);
  const undo = (
    <button type="button" className="link" aria-label={t('undoNamed', { name: old.name })} onClick={onUndo}>
      {t('undo')}
    </button>
  );
  const file = after.files.length === before.files.length && after.files[index];
  if (!file) {
    const count = items.length - kind.layoutOf(after).items.length;
    return (
      <Alert tone={count > 0 ? 'warning' : 'info'}>
        {t('removed', { name: old.name, count })} {undo}
      </Alert>
    );
  }

  const newPages = file.pages ?? 0;
  const replacement = { before: pagesBefore(before.files, index), oldPages: old.pages ?? newPages, newPages };
  const fits = [items.filter(isField), items.filter(isBox)].map((placed: Item[]) => refit(placed, replacement));
  const [moved, lost] = [fits.flatMap((fit) => fit.moved), fits.flatMap((fit) => fit.lost)];
  function nameOf(item: Item): string {
    const page = item.page - replacement.before;
    if (isBox(item)) return t('variable', { name: boxName(item), page });
    const name = owners.find(({ id }) => id === item.signerId)?.name;
    return fieldText('field', { type: item.label || typeName(item.type), name, page });
  }
  return (
    <Alert tone={lost.length > 0 ? 'warning' : 'success'}>
      <div className="max-h-[25dvh] space-y-1 overflow-y-auto">
        <p>
          {t('replaced', { name: file.name, old: old.name })} {moved.length > 0 && t('moved', { count: moved.length })}{' '}
          {items.length > lost.length && t('checkPlaces')} {undo}
        </p>
        {lost.length > 0 && (
          <p>
            {t('lost', { count: lost.length })} {lost.map(nameOf).join('; ')}.
          </p>
        )}
      </div>
    </Alert>
  );
}
