import { ArrowLeftRight, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../../ui/badge';
import type { Answer } from '../../kit/api';
import { DayFilter, FilterBar, FilterSelect } from '../../kit/filter-bar';
import { pageOf, useFilters } from '../../kit/filters';
import { Page } from '../../kit/page';
import { useApi } from '../../kit/queries';
import { SearchField } from '../../kit/search-field';
import { EmptyState } from '../../kit/states';
import { type Column, PagedTable } from '../../kit/table';
import { useTimes } from '../../kit/times';
import { TwoLines } from '../../kit/two-lines';
import { useIntegrationText } from '../messages';
import { CredentialOptions } from '../wording';
import { useText } from './messages';

type Logged = Answer<'GET /requests'>['items'][number];

const IN_PANEL = ['result', 'credentialId', 'route', 'from', 'to'] as const;
const TONES = { succeeded: 'success', refused: 'warning', failed: 'danger' } as const;
const REFRESH_MS = 5000;

type Result = keyof typeof TONES;

export function RequestsPage(): ReactNode {
  const t = useText();
  const words = useIntegrationText();
  const [filters, change] = useFilters<'requestId' | (typeof IN_PANEL)[number]>();
  const query = { ...filters, result: filters.result as Result, page: pageOf(filters) };
  const requests = useApi('GET /requests', { query, refetchInterval: REFRESH_MS });
  const choices = useApi('GET /integration-choices').data;
  const routes = useApi('GET /requests/routes').data;
  const filtered = filters.requestId || IN_PANEL.some((name) => filters[name]);
  const search = (
    <SearchField
      className="min-w-0 flex-1"
      label={t('search')}
      value={filters.requestId}
      onSearch={(requestId) => change({ requestId })}
    />
  );
  return (
    <Page title={words('tabs.requests')} description={t('lead')}>
      <FilterBar names={IN_PANEL} lead={search}>
        <FilterSelect name="result" label={t('result')}>
          {(Object.keys(TONES) as Result[]).map((result) => (
            <option key={result} value={result}>
              {t(`results.${result}`)}
            </option>
          ))}
        </FilterSelect>
        <FilterSelect name="credentialId" label={t('caller')}>
          <optgroup label={words('tabs.applications')}>
            <CredentialOptions among={choices?.applications} />
          </optgroup>
          <optgroup label={t('keys')}>
            <CredentialOptions among={choices?.keys} />
          </optgroup>
        </FilterSelect>
        <FilterSelect name="route" label={t('route')} className="max-md:col-span-2">
          {routes?.map((route) => (
            <option key={route}>{route}</option>
          ))}
        </FilterSelect>
        <DayFilter name="from" />
        <DayFilter name="to" />
      </FilterBar>
      <PagedTable
        label={words('tabs.requests')}
        from={requests}
        columns={useColumns()}
        empty={
          <EmptyState icon={filtered ? SearchX : ArrowLeftRight} title={t(filtered ? 'none' : 'empty')}>
            {t(filtered ? 'noneBody' : 'emptyBody')}
          </EmptyState>
        }
      />
    </Page>
  );
}

function useColumns(): Column<Logged>[] {
  const t = useText();
  const times = useTimes();
  return [
    {
      header: t('request'),
      className: 'md:w-[34%]',
      cell: ({ route, requestId }) => (
        <TwoLines under={<code className="text-xs select-all">{requestId}</code>}>
          <code className="text-[0.8125rem] font-semibold">{route}</code>
        </TwoLines>
      ),
    },
    { header: t('result'), className: 'md:w-[32%]', phone: 'unlabelled', cell: (request) => <Outcome {...request} /> },
    {
      header: t('caller'),
      cell: ({ credentialName, address }) => <TwoLines under={address}>{credentialName}</TwoLines>,
    },
    {
      header: t('when'),
      className: 'whitespace-nowrap tabular-nums',
      cell: ({ at, durationMs }) => <TwoLines under={t('took', { ms: durationMs })}>{times.exact(at)}</TwoLines>,
    },
  ];
}

/** The refusal is in the words that the caller got, so that it can be matched with what they report. */
function Outcome({ status, refusalCode, refusalDetail, replay, ignoredFields }: Logged): ReactNode {
  const t = useText();
  const refusal = status < 500 ? 'refused' : 'failed';
  const result = status < 400 ? 'succeeded' : refusal;
  return (
    <>
      <TwoLines under={refusalDetail ? <span lang="en">{refusalDetail}</span> : replay && t(replay)}>
        <span className="flex flex-wrap items-center gap-x-2">
          <Badge tone={TONES[result]}>
            {status} {t(`results.${result}`)}
          </Badge>
          {refusalCode && <code className="text-xs font-semibold">{refusalCode}</code>}
        </span>
      </TwoLines>
      {ignoredFields.length > 0 && (
        <p className="mt-1 text-sm text-muted wrap-anywhere">
          {t('ignored')} <code className="text-xs font-semibold text-ink">{ignoredFields.join(', ')}</code>
        </p>
      )}
    </>
  );
}
