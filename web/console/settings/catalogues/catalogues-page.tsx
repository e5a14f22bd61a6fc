import { ArchiveRestore, FolderTree, Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { api } from '../../kit/api';
import { pageOf, useFilters } from '../../kit/filters';
import { Menu } from '../../kit/menu';
import { Page } from '../../kit/page';
import { useAction, useApi } from '../../kit/queries';
import { RefusalAlert } from '../../kit/refusal';
import { EmptyState } from '../../kit/states';
import { type Column, PagedTable } from '../../kit/table';
import { Segments } from '../../kit/tabs';
import { TwoLines } from '../../kit/two-lines';
import { useSettingsText } from '../messages';
import { type Entry, EntryDialog, KINDS } from './entry-dialogs';
import { useText } from './messages';
import { RemoveDialog } from './remove-dialog';

export function CataloguesPage(): ReactNode {
  const t = useText();
  const words = useSettingsText();
  const [filters, change] = useFilters<'kind'>();
  const kind = KINDS.find((one) => one === filters.kind) ?? 'units';
  const entries = useApi(`GET /catalogues/${kind}`, { query: { page: pageOf(filters) } });
  const [open, setOpen] = useState<{ act: 'edit' | 'remove'; entry?: Entry } | null>(null);
  const entry = entries.data?.items.find(({ id }) => id === open?.entry?.id) ?? open?.entry;
  const onClose = (): void => setOpen(null);
  const restore = useAction(
    ({ id, version }: Entry) => api('POST /catalogues/:kind/:id/restore', { params: { kind, id }, version }),
    { done: t('restored') },
  );
  const menuOf = (row: Entry): ReactNode => (
    <Menu
      label={t('actionsFor', { name: row.name })}
      items={[
        { label: t('edit'), icon: Pencil, onSelect: () => setOpen({ act: 'edit', entry: row }) },
        row.archivedAt
          ? { label: t('restore'), icon: ArchiveRestore, onSelect: () => restore.run(row) }
          : { label: t('remove'), icon: Trash2, danger: true, onSelect: () => setOpen({ act: 'remove', entry: row }) },
      ]}
    />
  );
  const options = KINDS.map((value) => ({ value, label: t(`${value}.title`) }));
  const create = (
    <Button icon={Plus} onClick={() => setOpen({ act: 'edit' })}>
      {t(`${kind}.new`)}
    </Button>
  );
  return (
    <Page title={words('tabs.catalogues')} description={t('lead')} actions={create}>
      <div className="space-y-3">
        <Segments
          label={words('tabs.catalogues')}
          options={options}
          value={kind}
          onChange={(value) => change({ kind: value })}
        />
        <p className="text-sm text-muted">{t(`${kind}.about`)}</p>
      </div>
      <RefusalAlert error={restore.error} />
      <PagedTable
        label={t(`${kind}.title`)}
        from={entries}
        columns={useColumns()}
        actions={menuOf}
        empty={
          <EmptyState icon={FolderTree} title={t('empty')}>
            {t('emptyBody', { button: t(`${kind}.new`) })}
          </EmptyState>
        }
      />
      {open?.act === 'edit' && <EntryDialog kind={kind} entry={entry} onClose={onClose} />}
      {open?.act === 'remove' && entry && <RemoveDialog kind={kind} entry={entry} onClose={onClose} />}
    </Page>
  );
}

function useColumns(): Column<Entry>[] {
  const t = useText();
  const detailOf = ({ path, items }: Entry): string | undefined =>
    path?.slice(0, -1).join(' / ') ??
    items?.map(({ label, required }) => (required ? label : t('optionalItem', { label }))).join(', ');
  return [
    {
      header: t('name'),
      cell: (entry) => (
        <TwoLines under={detailOf(entry)}>
          <span className="mr-2 font-semibold">{entry.name}</span>
          {entry.archivedAt && <Badge>{t('archived')}</Badge>}
        </TwoLines>
      ),
    },
    {
      header: t('id'),
      className: 'md:w-80',
      phone: 'unlabelled',
      cell: ({ id, givenId }) => <code className="text-xs text-muted wrap-anywhere select-all">{givenId ?? id}</code>,
    },
  ];
}
