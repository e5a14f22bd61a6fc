import { Download, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { buttonClasses } from '../../../ui/button';
import { useLocale } from '../../../ui/i18n';
import { type Answer, apiUrl } from '../../kit/api';
import { DayFilter, FilterSelect } from '../../kit/filter-bar';
import { pageOf, useFilters } from '../../kit/filters';
import { Page } from '../../kit/page';
import { useApi } from '../../kit/queries';
import { EmptyState } from '../../kit/states';
import { type Column, PagedTable } from '../../kit/table';
import { useTimes } from '../../kit/times';
import { TwoLines } from '../../kit/two-lines';
import { useText } from './messages';

const AREAS = ['access', 'members', 'integrations', 'settings', 'envelopes'] as const;

export function AuditPage(): ReactNode {
  const t = useText();
  const locale = useLocale();
  const [filters] = useFilters<'area' | 'person' | 'from' | 'to'>();
  const query = {
    locale,
    area: AREAS.find((area) => area === filters.area),
    person: filters.person,
    from: filters.from,
    to: filters.to,
  };
  const people = useApi('GET /audit/people').data?.items ?? [];
  const download = (
    <a href={apiUrl('GET /audit/csv', { query })} download className={buttonClasses({ variant: 'secondary' })}>
      <Download aria-hidden className="size-[1.15em]" />
      {t('export')}
    </a>
  );
  return (
    <Page title={t('title')} description={t('lead')} actions={download}>
      <search className="grid max-w-4xl grid-cols-2 gap-3 md:grid-cols-4">
        <FilterSelect name="area" label={t('area')}>
          {AREAS.map((area) => (
            <option key={area} value={area}>
              {t(`areas.${area}`)}
            </option>
          ))}
        </FilterSelect>
        <FilterSelect name="person" label={t('person')}>
          {people.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </FilterSelect>
        <DayFilter name="from" />
        <DayFilter name="to" />
      </search>
      <PagedTable
        label={t('title')}
        from={useApi('GET /audit', { query: { ...query, page: pageOf(filters) } })}
        columns={useColumns()}
        empty={
          <EmptyState icon={SearchX} title={t('none')}>
            {t('noneBody')}
          </EmptyState>
        }
      />
    </Page>
  );
}

function useColumns(): Column<Answer<'GET /audit'>['items'][number]>[] {
  const t = useText();
  const times = useTimes();
  return [
    {
      header: t('what'),
      className: 'font-medium',
      cell: ({ sentence, changes, note }) => {
        const lines = [...changes, note].filter(Boolean);
        return (
          <TwoLines under={lines.length > 0 && lines.map((line) => <p key={line}>{line}</p>)}>{sentence}</TwoLines>
        );
      },
    },
    {
      header: t('who'),
      className: 'md:w-44',
      cell: ({ who, actor }) => <TwoLines under={actor.type === 'api_key' && t('viaKey')}>{who}</TwoLines>,
    },
    { header: t('address'), className: 'text-muted md:w-36', cell: ({ address }) => address ?? '—' },
    {
      header: t('when'),
      className: 'w-px whitespace-nowrap text-muted tabular-nums',
      cell: ({ at }) => times.exact(at),
    },
  ];
}
