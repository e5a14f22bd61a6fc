import { CircleX, RotateCw, SearchX, Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Alert } from '../../../ui/alert';
import { Button } from '../../../ui/button';
import { api, type Body } from '../../kit/api';
import { ConfirmDialog } from '../../kit/dialogs';
import { FilterBar, FilterSelect } from '../../kit/filter-bar';
import { pageOf, useFilters } from '../../kit/filters';
import { Page } from '../../kit/page';
import { useAction, useApi } from '../../kit/queries';
import { SearchField } from '../../kit/search-field';
import { useCan } from '../../kit/session';
import { EmptyState } from '../../kit/states';
import { type Column, PagedTable } from '../../kit/table';
import { useTimes } from '../../kit/times';
import { toast } from '../../kit/toast';
import { useTroubleText } from '../../kit/troubles';
import { TwoLines } from '../../kit/two-lines';
import { useIntegrationText } from '../messages';
import { CredentialOptions, useEventName } from '../wording';
import { type Delivery, DeliveryDialog, REFRESH_MS, StatusBadge, TONES } from './delivery-dialog';
import { useText } from './messages';

type Filter = Body<'POST /deliveries/resend'>;

const IN_PANEL = ['status', 'applicationId', 'event', 'webhookId'] as const;

export function DeliveriesPage(): ReactNode {
  const t = useText();
  const words = useIntegrationText();
  const can = useCan();
  const [filters] = useFilters<keyof Filter>();
  const { reference, status, applicationId, event, webhookId } = filters;
  const filter = { reference, status, applicationId, event, webhookId } as Filter;
  const filtered = Object.values(filter).some(Boolean);
  const deliveries = useApi('GET /deliveries', {
    query: { ...filter, page: pageOf(filters) },
    refetchInterval: REFRESH_MS,
  });
  const [open, setOpen] = useState<'all' | { id: string } | null>(null);
  const onClose = (): void => setOpen(null);
  const count = deliveries.isPlaceholderData ? 0 : (deliveries.data?.total ?? 0);
  const resendAll = can('manage_integrations') && filtered && count > 0 && (
    <Button icon={RotateCw} onClick={() => setOpen('all')}>
      {t('resendAll', { count })}
    </Button>
  );
  return (
    <Page title={words('tabs.deliveries')} description={t('lead')} actions={resendAll}>
      <Filters />
      <PagedTable
        label={words('tabs.deliveries')}
        from={deliveries}
        columns={useColumns(setOpen)}
        empty={
          <EmptyState icon={filtered ? SearchX : Send} title={t(filtered ? 'none' : 'empty')}>
            {t(filtered ? 'noneBody' : 'emptyBody')}
          </EmptyState>
        }
      />
      {open === 'all' && <ResendAllDialog filter={filter} count={count} onClose={onClose} />}
      {open && open !== 'all' && <DeliveryDialog id={open.id} onClose={onClose} />}
    </Page>
  );
}

function Filters(): ReactNode {
  const t = useText();
  const words = useIntegrationText();
  const [{ reference, status, webhookId }, change] = useFilters<keyof Filter>();
  const choices = useApi('GET /integration-choices').data;
  const onlyDead = status === 'dead';
  const lead = (
    <>
      <SearchField
        className="min-w-0 flex-1 basis-72"
        label={t('search')}
        value={reference}
        onSearch={(text) => change({ reference: text })}
      />
      <Button
        variant="secondary"
        icon={CircleX}
        aria-pressed={onlyDead}
        className="aria-pressed:border-danger aria-pressed:bg-danger-soft aria-pressed:text-danger max-sm:flex-1"
        onClick={() => change({ status: onlyDead ? undefined : 'dead' })}
      >
        {t('onlyDead')}
      </Button>
    </>
  );
  return (
    <FilterBar names={IN_PANEL} lead={lead}>
      <FilterSelect name="status" label={words('status')}>
        {(Object.keys(TONES) as Delivery['status'][]).map((one) => (
          <option key={one} value={one}>
            {t(`status.${one}`)}
          </option>
        ))}
      </FilterSelect>
      <FilterSelect name="applicationId" label={t('application')}>
        <CredentialOptions among={choices?.applications} />
      </FilterSelect>
      <FilterSelect name="event" label={t('event')} className="max-md:col-span-2">
        {Object.values(choices?.events ?? {})
          .flat()
          .map((event) => (
            <option key={event}>{event}</option>
          ))}
      </FilterSelect>
      {webhookId && <p className="col-span-full text-sm text-muted">{t('oneWebhook')}</p>}
    </FilterBar>
  );
}

function useColumns(open: (delivery: { id: string }) => void): Column<Delivery>[] {
  const t = useText();
  const words = useIntegrationText();
  const times = useTimes();
  const eventName = useEventName();
  const applications = useApi('GET /integration-choices').data?.applications;
  return [
    {
      header: t('event'),
      className: 'whitespace-nowrap',
      cell: ({ id, event }) => (
        <TwoLines under={<code className="text-xs">{event}</code>}>
          <button
            type="button"
            onClick={() => open({ id })}
            className="min-h-6 text-left font-semibold after:absolute after:inset-0"
          >
            {eventName(event)}
          </button>
        </TwoLines>
      ),
    },
    {
      header: t('envelope'),
      cell: ({ envelope, envelopeId }) => {
        const [first, second] = [
          envelope?.title,
          envelope?.integrationId,
          envelope?.verificationCode ?? envelopeId,
        ].filter(Boolean);
        return (
          <TwoLines under={second}>
            <span className="line-clamp-2">{first}</span>
          </TwoLines>
        );
      },
    },
    {
      header: t('destination'),
      cell: ({ url, webhookName, ownerId }) => (
        <TwoLines under={new URL(url).host}>
          {webhookName ?? applications?.find(({ id }) => id === ownerId)?.name}
        </TwoLines>
      ),
    },
    { header: words('status'), className: 'md:w-60', cell: (delivery) => <Progress {...delivery} /> },
    {
      header: t('created'),
      className: 'whitespace-nowrap text-muted tabular-nums',
      cell: ({ createdAt }) => times.dateTime(createdAt),
    },
  ];
}

function Progress({ status, attempts, lastHttpStatus, lastError, nextAttemptAt }: Delivery): ReactNode {
  const t = useText();
  const times = useTimes();
  const failure = useTroubleText();
  const under = (
    <>
      {lastError && status !== 'delivered' ? failure(lastError) : lastHttpStatus && `HTTP ${lastHttpStatus}`}
      {status === 'failed' && nextAttemptAt && <div>{t('nextAt', { when: times.dateTime(nextAttemptAt) })}</div>}
    </>
  );
  return (
    <TwoLines under={under}>
      <span className="flex flex-wrap items-center gap-x-2">
        <StatusBadge status={status} />
        {attempts > 0 && <span className="text-[0.8125rem] text-muted">{t('tries', { count: attempts })}</span>}
      </span>
    </TwoLines>
  );
}

function ResendAllDialog({
  filter,
  count,
  onClose,
}: {
  filter: Filter;
  count: number;
  onClose: () => void;
}): ReactNode {
  const t = useText();
  const resend = useAction(() => api('POST /deliveries/resend', { body: filter }), {
    onDone(counts) {
      if (counts.skipped > 0) toast(t('resentSome', counts), 'danger');
      else toast(t('resentAll', counts));
      onClose();
    },
  });
  return (
    <ConfirmDialog
      title={t('resendAllTitle', { count })}
      description={t('resendAllLead')}
      submit={t('resend')}
      action={resend}
      onClose={onClose}
    >
      {filter.status !== 'dead' && filter.status !== 'failed' && <Alert tone="warning">{t('resendDelivered')}</Alert>}
    </ConfirmDialog>
  );
}
