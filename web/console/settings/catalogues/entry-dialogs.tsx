import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../../../ui/button';
import { Checkbox, FieldError, Select, TextField } from '../../../ui/fields';
import { type Answer, api } from '../../kit/api';
import { FormDialog } from '../../kit/dialogs';
import { Disclosure } from '../../kit/disclosure';
import { useForm } from '../../kit/form';
import { PlaceOptions } from '../../kit/place-options';
import { useAction, useApi } from '../../kit/queries';
import { useFieldError } from '../../kit/refusal';
import { useText } from './messages';

export const KINDS = ['units', 'folders', 'roles', 'attachmentGroups'] as const;
export type Entry = Answer<'GET /catalogues/units'>['items'][number];
type Item = NonNullable<Entry['items']>[number];

export interface Props {
  kind: (typeof KINDS)[number];
  onClose: () => void;
}

const NEW_ITEM: Item = { label: '', required: true };
const MOST_ITEMS = 20;

/** Creates an entry when given none. */
export function EntryDialog({ kind, entry, onClose }: Props & { entry?: Entry }): ReactNode {
  const t = useText();
  const needsPlace = kind === 'folders' && !entry;
  const places = useApi('GET /places', { enabled: needsPlace }).data?.filter(({ archivedAt }) => !archivedAt) ?? [];
  const blank = { name: '', givenId: null, items: kind === 'attachmentGroups' ? [NEW_ITEM] : undefined };
  const form = useForm<Pick<Entry, 'name' | 'givenId' | 'items'> & { placeId: string }>({
    ...(entry ?? blank),
    placeId: places[0]?.id ?? '',
  });
  const { name, items, placeId } = form.values;
  const givenId = form.values.givenId?.trim() || null;
  const place = needsPlace ? places.find(({ id }) => id === placeId) : undefined;
  const save = useAction(
    () =>
      entry
        ? api('PATCH /catalogues/:kind/:id', {
            params: { kind, id: entry.id },
            version: form.version,
            body: { name, givenId, items },
          })
        : api(`POST /catalogues/${kind}`, {
            body: { name, givenId, items, unitId: place?.unitId, parentId: place?.folderId },
          }),
    { form, done: t('saved'), onDone: onClose },
  );
  const errorOf = useFieldError(save.error);
  const itemFault = save.error?.param?.startsWith('items') ? save.error.param : '';
  return (
    <FormDialog
      title={entry ? `${t('edit')} “${entry.name}”` : t(`${kind}.new`)}
      action={save}
      fields={['name', 'givenId', itemFault]}
      onClose={onClose}
    >
      <TextField data-autofocus autoComplete="off" label={t('name')} error={errorOf('name')} {...form.bind('name')} />
      {needsPlace && (
        <Select label={t('inside')} {...form.bind('placeId')}>
          <PlaceOptions places={places} />
        </Select>
      )}
      {items && <Items items={items} onChange={(changed) => form.set({ items: changed })} />}
      {itemFault && <FieldError>{t('itemFault')}</FieldError>}
      <Disclosure summary={t('givenId.ask')} needed={Boolean(entry?.givenId ?? errorOf('givenId'))}>
        <TextField
          autoComplete="off"
          spellCheck={false}
          label={t('id')}
          hint={t('givenId.hint')}
          error={errorOf('givenId')}
          {...form.bind('givenId')}
        />
      </Disclosure>
    </FormDialog>
  );
}

function Items({ items, onChange }: { items: Item[]; onChange: (items: Item[]) => void }): ReactNode {
  const t = useText();
  return (
    <fieldset className="min-w-0 space-y-3">
      <legend className="text-sm font-medium">{t('items')}</legend>
      {items.map((item, index) => (
        <div key={index} className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <input
            aria-label={t('item', { number: index + 1 })}
            className="control min-w-0 flex-1 basis-56"
            value={item.label}
            onChange={({ target }) => onChange(items.with(index, { ...item, label: target.value }))}
          />
          <Checkbox
            className="items-center text-sm"
            label={t('required')}
            checked={item.required}
            onChange={({ target }) => onChange(items.with(index, { ...item, required: target.checked }))}
          />
          <IconButton
            icon={X}
            label={t('removeItem', { number: index + 1 })}
            disabled={items.length === 1}
            onClick={() => onChange(items.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        variant="secondary"
        size="sm"
        icon={Plus}
        disabled={items.length >= MOST_ITEMS}
        onClick={() => onChange([...items, NEW_ITEM])}
      >
        {t('addItem')}
      </Button>
    </fieldset>
  );
}
