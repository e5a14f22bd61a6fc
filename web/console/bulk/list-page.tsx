import { Link } from '@tanstack/react-router';
import { Plus, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { buttonClasses } from '../../ui/button';
import type { Answer } from '../kit/api';
import { pageOf, useFilters } from '../kit/filters';
import { Page } from '../kit/page';
import { useApi } from '../kit/queries';
import { EmptyState } from '../kit/states';
import { type Column, PagedTable } from '../kit/table';
import { useTimes } from '../kit/times';
import { TwoLines } from '../kit/two-lines';
import { useText } from './messages';
import { BulkBadge } from './parts';
import { useStartText } from './start-messages';

export function BulkListPage(): ReactNode {
  const t = useStartText();
  const common = useText();
  const [filters] = useFilters();
  const list = useApi('GET /bulk-sends', { query: { page: pageOf(filters) }, refetchInterval: 5000 });
  const create = (
    <Link to="/bulk/new" className={buttonClasses()}>
      <Plus aria-hidden className="size-[1.15em]" />
      {t('new.title')}
    </Link>
  );
  return (
    <Page title={common('title')} description={t('lead')} actions={create}>
      <PagedTable
        label={common('title')}
        from={list}
        columns={useColumns()}
        empty={
          <EmptyState icon={Table2} title={t('list.none')}>
            {t('list.noneBody')}
          </EmptyState>
        }
      />
    </Page>
  );
}

function useColumns(): Column<Answer<'GET /bulk-sends'>['items'][number]>[] {
  const t = useStartText();
  const common = useText();
  const times = useTimes();
  return [
    {
      header: t('list.spreadsheet'),
      className: 'font-medium',
      cell: ({ id, fileName, templateName }) => (
        <TwoLines under={templateName}>
          <Link to="/bulk/$id" params={{ id }} className="after:absolute after:inset-0">
            {fileName}
          </Link>
        </TwoLines>
      ),
    },
    { header: t('list.status'), cell: ({ status }) => <BulkBadge status={status} /> },
    {
      header: t('list.sent'),
      className: 'tabular-nums',
      cell: ({ startedAt, counts: { sent, ready, faulty } }) =>
        startedAt ? (
          <TwoLines under={faulty > 0 && common('leftOut', { count: faulty })}>
            {t('list.sentOf', { sent, total: sent + ready })}
          </TwoLines>
        ) : (
          '—'
        ),
    },
    { header: t('list.by'), cell: ({ creatorName }) => creatorName },
    {
      header: t('list.when'),
      className: 'w-px whitespace-nowrap text-muted tabular-nums',
      cell: ({ startedAt, createdAt }) => times.dateTime(startedAt ?? createdAt),
    },
  ];
}
