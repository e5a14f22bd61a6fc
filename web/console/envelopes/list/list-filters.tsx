import type { ReactNode } from 'react';
import { ENVELOPE_STATUSES } from '../../../../src/domain/envelopes/envelope';
import { DayFilter, FilterBar, FilterSelect } from '../../kit/filter-bar';
import { type Filters, useFilters } from '../../kit/filters';
import { useApi } from '../../kit/queries';
import { SearchField } from '../../kit/search-field';
import { useEnvelopeText } from '../messages';
import { FolderOptions, Options } from '../options';
import { useTestText } from '../test-mark';
import { useText } from './messages';

const NAMES = ['q', 'status', 'unit', 'folder', 'origin', 'from', 'to'] as const;
const TABS = ['open', 'awaiting_review', 'completed', 'draft'] as const;
const ORIGINS = ['member', 'api_key', 'application'] as const;

type Name = (typeof NAMES)[number];

export function useListFilters(): { filters: Filters<Name>; filtered: boolean; clear(): void } {
  const [filters, change] = useFilters<Name>();
  return {
    filters,
    filtered: NAMES.some((name) => filters[name]),
    clear: () => change(Object.fromEntries(NAMES.map((name) => [name, undefined]))),
  };
}

export function StatusTabs(): ReactNode {
  const t = useText();
  const [{ status }, change] = useFilters<Name>();
  return (
    <nav aria-label={t('status')} className="flex gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]">
      {[undefined, ...TABS].map((tab) => (
        <button
          key={tab ?? ''}
          type="button"
          aria-current={tab === status}
          onClick={() => change({ status: tab })}
          className="min-h-10 shrink-0 border-b-2 border-transparent px-3 text-sm font-medium text-muted -outline-offset-2 hover:text-ink aria-[current=true]:border-accent aria-[current=true]:text-ink"
        >
          {tab ? t(`tabs.${tab}`) : t('all')}
        </button>
      ))}
    </nav>
  );
}

export function ListFilters(): ReactNode {
  const t = useText();
  const words = useEnvelopeText();
  const [filters, change] = useFilters<Name>();
  const test = useTestText();
  const choices = useApi('GET /envelope-choices').data;
  const shownByTab = TABS.some((tab) => tab === filters.status);
  const inPanel = NAMES.filter((name) => name !== 'q' && !(name === 'status' && shownByTab));
  const search = (
    <SearchField className="min-w-0 flex-1" label={t('search')} value={filters.q} onSearch={(q) => change({ q })} />
  );
  return (
    <FilterBar names={inPanel} lead={search}>
      <FilterSelect name="status" label={t('status')}>
        <option value="open">{t('tabs.open')}</option>
        {ENVELOPE_STATUSES.map((status) => (
          <option key={status} value={status}>
            {words(`status.${status}`)}
          </option>
        ))}
      </FilterSelect>
      <FilterSelect name="unit" clears="folder" label={words('unit')}>
        <Options entries={choices?.units ?? []} />
      </FilterSelect>
      <FilterSelect name="folder" label={words('folder')}>
        {choices && <FolderOptions choices={choices} unitId={filters.unit} />}
      </FilterSelect>
      <FilterSelect name="origin" label={t('origin')}>
        <Options entries={ORIGINS.map((id) => ({ id, name: words(`origin.${id}`) }))} />
        <option value="test">{test('envelopes')}</option>
      </FilterSelect>
      <DayFilter name="from" label={t('from')} />
      <DayFilter name="to" label={t('to')} />
    </FilterBar>
  );
}
