import { Link } from '@tanstack/react-router';
import { CircleCheck, CircleX, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Alert } from '../../../ui/alert';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Dialog } from '../../../ui/dialog';
import { Fact, Facts } from '../../../ui/facts';
import { type Answer, api } from '../../kit/api';
import { JsonBlock } from '../../kit/code';
import { useAction, useApi } from '../../kit/queries';
import { RefusalAlert } from '../../kit/refusal';
import { useCan } from '../../kit/session';
import { Loaded } from '../../kit/states';
import { useTimes } from '../../kit/times';
import { useTroubleText } from '../../kit/troubles';
import { TwoLines } from '../../kit/two-lines';
import { useEventName } from '../wording';
import { useText } from './messages';

export type Delivery = Answer<'GET /deliveries'>['items'][number];
type Detailed = Answer<'GET /deliveries/:id'>;

export const REFRESH_MS = 3000;
export const TONES = { pending: 'info', delivered: 'success', failed: 'warning', dead: 'danger' } as const;

export function StatusBadge({ status }: Pick<Delivery, 'status'>): ReactNode {
  const t = useText();
  return <Badge tone={TONES[status]}>{t(`status.${status}`)}</Badge>;
}

export function DeliveryDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const t = useText();
  const eventName = useEventName();
  const failure = useTroubleText();
  const can = useCan();
  const reading = useApi('GET /deliveries/:id', { params: { id }, refetchInterval: REFRESH_MS });
  const resend = useAction(() => api('POST /deliveries/:id/resend', { params: { id } }), { done: t('resent') });
  return (
    <Dialog wide title={reading.data ? eventName(reading.data.event) : t('event')} onClose={onClose}>
      <Loaded from={reading}>
        {(delivery) => (
          <div className="space-y-4">
            <div className="flex items-center justify-between gap-3">
              <StatusBadge status={delivery.status} />
              {can('manage_integrations') && (
                <Button size="sm" icon={RotateCw} busy={resend.busy} onClick={() => resend.run()}>
                  {t('resend')}
                </Button>
              )}
            </div>
            <RefusalAlert error={resend.error} />
            {delivery.status === 'dead' &&
              delivery.lastError &&
              delivery.lastError !== delivery.history.at(-1)?.error && (
                <Alert tone="warning">{failure(delivery.lastError)}</Alert>
              )}
            <About delivery={delivery} />
            {delivery.history.length > 0 && <Attempts {...delivery} />}
            {delivery.body === null ? (
              <Alert>{t('bodyHidden')}</Alert>
            ) : (
              <JsonBlock title={t('body')} json={delivery.body} />
            )}
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}

function About({ delivery }: { delivery: Detailed }): ReactNode {
  const { id, url, webhookUrl, envelope, envelopeId, createdAt, nextAttemptAt } = delivery;
  const t = useText();
  const times = useTimes();
  return (
    <Facts className="wrap-anywhere">
      <Fact label={t('id')}>
        <code className="select-all">{id}</code>
      </Fact>
      <Fact label={t('destination')}>
        <code>{url}</code>
      </Fact>
      {webhookUrl !== url && (
        <Fact label={t('nextDestination')}>
          <code>{webhookUrl}</code>
        </Fact>
      )}
      {envelope && (
        <Fact label={t('envelope')}>
          <TwoLines
            under={[envelope.integrationId, envelope.verificationCode ?? envelopeId].filter(Boolean).join(' · ')}
          >
            {envelope.title && (
              <Link to="/envelopes/$id" params={{ id: envelope.id }} className="link">
                {envelope.title}
              </Link>
            )}
          </TwoLines>
        </Fact>
      )}
      <Fact label={t('created')}>{times.exact(createdAt)}</Fact>
      {nextAttemptAt && <Fact label={t('next')}>{times.exact(nextAttemptAt)}</Fact>}
    </Facts>
  );
}

function Attempts({ history, url: lastUrl }: Pick<Detailed, 'history' | 'url'>): ReactNode {
  const t = useText();
  const times = useTimes();
  const failure = useTroubleText();
  return (
    <section>
      <h3 className="eyebrow mb-2">{t('attempts')}</h3>
      <ol className="divide-y divide-line rounded-xl border border-line text-sm">
        {history.toReversed().map(({ number, at, url, httpStatus, durationMs, error }) => (
          <li key={number} className="flex gap-3 px-4 py-2.5">
            {error ? (
              <CircleX aria-hidden className="mt-0.5 size-4 shrink-0 text-danger" />
            ) : (
              <CircleCheck aria-hidden className="mt-0.5 size-4 shrink-0 text-success" />
            )}
            <div className="flex min-w-0 flex-1 flex-wrap justify-between gap-x-4">
              <span className="min-w-0">{error ? failure(error) : `HTTP ${httpStatus}`}</span>
              <span className="text-muted tabular-nums">
                {times.exact(at)} · {durationMs} ms
              </span>
              {url && url !== lastUrl && <code className="w-full text-muted wrap-anywhere">{url}</code>}
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}
