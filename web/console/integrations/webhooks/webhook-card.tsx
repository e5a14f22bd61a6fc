import { Link } from '@tanstack/react-router';
import { Pause, Pencil, Power, RefreshCw, Send, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Alert } from '../../../ui/alert';
import { Badge } from '../../../ui/badge';
import { Button, buttonClasses } from '../../../ui/button';
import { type Answer, api } from '../../kit/api';
import { Chip } from '../../kit/code';
import { Menu } from '../../kit/menu';
import { useAction } from '../../kit/queries';
import { RefusalAlert } from '../../kit/refusal';
import { useCan } from '../../kit/session';
import { useTimes } from '../../kit/times';
import { useTroubleText } from '../../kit/troubles';
import { useIntegrationText } from '../messages';
import { useText } from './messages';
import {
  DeleteDialog,
  EVERY_EVENT,
  ReplaceSecretDialog,
  SecretShown,
  type Webhook,
  WebhookDialog,
} from './webhook-dialogs';

type Outcome = Answer<'POST /webhooks/:id/test'>;

const TONES = { active: 'success', paused: 'neutral', suspended: 'danger', revoked: 'neutral' } as const;

export function WebhookCard({ webhook }: { webhook: Webhook }): ReactNode {
  const t = useText();
  const words = useIntegrationText();
  const manages = useCan()('manage_integrations');
  const { id, name, url, status, version, events } = webhook;
  const [outcome, setOutcome] = useState<(Outcome & { version: number }) | null>(null);
  const test = useAction(() => api('POST /webhooks/:id/test', { params: { id } }), {
    refresh: false,
    onDone: (result) => setOutcome({ ...result, version }),
  });
  const turn = useAction(
    (to: 'active' | 'paused') => api('PUT /webhooks/:id/status', { params: { id }, version, body: { status: to } }),
    {
      done: t(status === 'active' ? 'saved' : 'turnedOn'),
    },
  );
  return (
    <>
      <div className="flex flex-wrap items-start gap-x-4 gap-y-3">
        <div className="min-w-0 flex-1 basis-64">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <p className="min-w-0 font-semibold wrap-anywhere">{name ?? new URL(url).host}</p>
            <Badge tone={TONES[status]}>{t(`status.${status}`)}</Badge>
          </div>
          <code className="text-[0.8125rem] text-muted wrap-anywhere">{url}</code>
        </div>
        <div className="flex items-center gap-2">
          <Link
            to="/integrations/deliveries"
            search={{ webhookId: id }}
            className={buttonClasses({ variant: 'secondary', size: 'sm' })}
          >
            {words('seeDeliveries')}
          </Link>
          {manages && (
            <Button variant="secondary" size="sm" icon={Send} busy={test.busy} onClick={() => test.run()}>
              {t('test')}
            </Button>
          )}
          {manages && <WebhookMenu webhook={webhook} onPause={() => turn.run('paused')} />}
        </div>
      </div>
      {status !== 'active' && (
        <WhyOff webhook={webhook}>
          {manages && (
            <Button size="sm" icon={Power} busy={turn.busy} onClick={() => turn.run('active')}>
              {t('turnOn')}
            </Button>
          )}
        </WhyOff>
      )}
      {outcome?.version === version && !test.busy && !test.error && <TestOutcome {...outcome} />}
      <RefusalAlert error={turn.error ?? test.error} />
      <div className="flex flex-wrap gap-1">
        {events.map((event) => (
          <Chip key={event}>{event === EVERY_EVENT ? t('every') : event}</Chip>
        ))}
      </div>
      <Health webhook={webhook} />
    </>
  );
}

function WebhookMenu({ webhook, onPause }: { webhook: Webhook; onPause: () => void }): ReactNode {
  const t = useText();
  const words = useIntegrationText();
  const [open, setOpen] = useState<'edit' | 'replace' | 'delete' | { secret: string | null } | null>(null);
  const props = { webhook, onClose: () => setOpen(null) };
  const isEndpoint = webhook.ownerKind !== 'application';
  return (
    <>
      <Menu
        label={words('actionsFor', { name: webhook.name ?? webhook.url })}
        items={[
          { label: words('edit'), icon: Pencil, onSelect: () => setOpen('edit') },
          { label: t('replace'), icon: RefreshCw, onSelect: () => setOpen('replace') },
          isEndpoint && webhook.status === 'active' && { label: t('pause'), icon: Pause, onSelect: onPause },
          { label: words('delete'), icon: Trash2, danger: true, onSelect: () => setOpen('delete') },
        ]}
      />
      {open === 'edit' && <WebhookDialog {...props} applicationId={isEndpoint ? undefined : webhook.ownerId} />}
      {open === 'replace' && <ReplaceSecretDialog {...props} onReplaced={setOpen} />}
      {open === 'delete' && <DeleteDialog {...props} />}
      {typeof open === 'object' && open?.secret && <SecretShown secret={open.secret} onClose={props.onClose} />}
    </>
  );
}

function WhyOff({ webhook, children }: { webhook: Webhook; children: ReactNode }): ReactNode {
  const t = useText();
  const failure = useTroubleText();
  const { status, turnedOffAt, turnedOffReason, failureCount: count, updatedAt } = webhook;
  const when = useTimes().dateTime(turnedOffAt ?? updatedAt);
  return (
    <Alert tone="warning" title={status === 'paused' ? t('paused', { when }) : t('suspended', { when, count })}>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <p className="min-w-0 flex-1 basis-56">
          {turnedOffReason && failure(turnedOffReason)} {t('kept')}
        </p>
        {children}
      </div>
    </Alert>
  );
}

function TestOutcome({ httpStatus: status, durationMs: ms, error }: Outcome): ReactNode {
  const t = useText();
  const failure = useTroubleText();
  if (error)
    return (
      <Alert tone="danger" title={t('testFailed', { ms })}>
        {failure(error)}
      </Alert>
    );
  return <Alert outcome tone="success" title={t('testPassed', { status, ms })} />;
}

function Health({ webhook: { secretLastFour, lastSuccessAt, lastFailureAt } }: { webhook: Webhook }): ReactNode {
  const t = useText();
  const times = useTimes();
  const facts = [
    [t('secret'), `••••${secretLastFour}`],
    [t('lastSuccess'), lastSuccessAt ? times.dateTime(lastSuccessAt) : t('never')],
    [t('lastFailure'), lastFailureAt ? times.dateTime(lastFailureAt) : t('never')],
  ];
  return (
    <dl className="flex flex-wrap gap-x-8 gap-y-1 border-t border-line pt-4 text-sm">
      {facts.map(([label, value]) => (
        <div key={label} className="flex gap-2">
          <dt className="text-muted">{label}</dt>
          <dd className="font-medium">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
