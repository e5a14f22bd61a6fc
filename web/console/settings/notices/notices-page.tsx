import { Link, useNavigate } from '@tanstack/react-router';
import {
  CircleCheck,
  CirclePause,
  Clock,
  DatabaseBackup,
  FileWarning,
  type LucideIcon,
  MailWarning,
  MessageCircleWarning,
  Power,
  RotateCw,
  ShieldAlert,
  Unplug,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { CHANNEL_NAMES, goesByPhone } from '../../../../src/domain/envelopes/channels';
import { Button, buttonClasses } from '../../../ui/button';
import { type Answer, api } from '../../kit/api';
import { CardList } from '../../kit/card-list';
import { pageOf, useFilters } from '../../kit/filters';
import { Page } from '../../kit/page';
import { useAction, useApi } from '../../kit/queries';
import { RefusalAlert } from '../../kit/refusal';
import { useCan } from '../../kit/session';
import { EmptyState } from '../../kit/states';
import { useTimes } from '../../kit/times';
import { Cause } from './cause';
import { useText } from './messages';

type Notice = Answer<'GET /notices'>['items'][number];

const ICONS: Record<Notice['kind'], LucideIcon> = {
  webhook_turned_off: Unplug,
  mail_failing: MailWarning,
  channel_failing: MessageCircleWarning,
  messages_refused: MailWarning,
  certification_failed: FileWarning,
  job_crashing: CirclePause,
  file_damaged: FileWarning,
  certificate_expiring: ShieldAlert,
  certificate_expired: ShieldAlert,
  certificate_revoked: ShieldAlert,
  backup_overdue: DatabaseBackup,
  timestamp_unavailable: Clock,
};
const LINK = buttonClasses({ variant: 'secondary', size: 'sm' });
const REFRESH_MS = 5000;

export function NoticesPage(): ReactNode {
  const t = useText();
  const [filters] = useFilters();
  return (
    <Page narrow title={t('title')} description={t('lead')}>
      <CardList
        from={useApi('GET /notices', { query: { page: pageOf(filters) }, refetchInterval: REFRESH_MS })}
        empty={
          <EmptyState icon={CircleCheck} title={t('empty')}>
            {t('emptyBody')}
          </EmptyState>
        }
      >
        {(notice) => <NoticeCard notice={notice} />}
      </CardList>
    </Page>
  );
}

function useWords({ kind, subjectId: id, details, applicationName, keyName, envelope }: Notice): {
  title: string;
  body: string;
} {
  const t = useText();
  const times = useTimes();
  const instant = details.expires_at ?? details.revoked_at ?? details.made_at;
  const values = {
    ...details,
    id,
    channel: goesByPhone(id) ? CHANNEL_NAMES[id] : 'e-mail',
    owner: applicationName ?? keyName,
    date: instant && times.date(String(instant)),
    envelope: `“${envelope?.title ?? envelope?.id}”`,
  };
  if (kind === 'file_damaged') {
    const holder = details.holder as 'envelope' | 'template' | 'bulk_send' | 'logo';
    return { title: t(`file_damaged.${holder}`, values), body: t('file_damaged.body', values) };
  }
  const about = keyName ? 'keyEndpoint' : kind;
  return { title: t(`${applicationName ? 'subscription' : about}.title`, values), body: t(`${about}.body`, values) };
}

function NoticeCard({ notice }: { notice: Notice }): ReactNode {
  const times = useTimes();
  const { title, body } = useWords(notice);
  const { kind, createdAt } = notice;
  const Icon = ICONS[kind];
  return (
    <div className="flex gap-4 max-sm:flex-col">
      <span className="grid size-10 shrink-0 place-items-center rounded-full bg-warning-soft text-warning">
        <Icon aria-hidden className="size-5" />
      </span>
      <div className="min-w-0 flex-1 space-y-3 text-sm">
        <div>
          <h2 className="text-base">{title}</h2>
          <p className="text-[0.8125rem] text-muted">{times.dateTime(createdAt)}</p>
        </div>
        <p className="leading-relaxed">{body}</p>
        <Cause notice={notice} />
        <WaysOut notice={notice} />
      </div>
    </div>
  );
}

function WaysOut({
  notice: { id, kind, subjectId, webhookVersion, keyName, envelope },
}: {
  notice: Notice;
}): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const isWebhook = kind === 'webhook_turned_off';
  const mayAct = useCan()(isWebhook ? 'manage_integrations' : 'manage_settings');
  const dead = { to: '/integrations/deliveries', search: { webhookId: subjectId, status: 'dead' } } as const;
  const turnOn = useAction(
    () =>
      api('PUT /webhooks/:id/status', {
        params: { id: subjectId },
        version: webhookVersion ?? 0,
        body: { status: 'active' },
      }),
    { done: t('turnedOn'), onDone: () => navigate(dead) },
  );
  const retry = useAction(() => api('POST /notices/:id/retry', { params: { id } }), {
    done: t(kind === 'job_crashing' ? 'job_crashing.retried' : 'retried'),
  });
  const dismiss = useAction(() => api('POST /notices/:id/dismiss', { params: { id } }), { done: t('dismissed') });
  const ours = isWebhook && !keyName;
  return (
    <>
      <RefusalAlert error={turnOn.error ?? retry.error ?? dismiss.error} />
      <div className="flex flex-wrap gap-2">
        {ours && mayAct && (
          <Button size="sm" icon={Power} busy={turnOn.busy} onClick={() => turnOn.run()}>
            {t('turnOn')}
          </Button>
        )}
        {ours && (
          <Link {...dead} className={LINK}>
            {t('dead')}
          </Link>
        )}
        {(kind === 'certification_failed' || kind === 'job_crashing') && (
          <Button size="sm" icon={RotateCw} busy={retry.busy} onClick={() => retry.run()}>
            {t('retry')}
          </Button>
        )}
        {envelope?.title && (
          <Link to="/envelopes/$id" params={{ id: envelope.id }} className={LINK}>
            {t('envelope')}
          </Link>
        )}
        {kind.startsWith('certificate_') && (
          <Link to="/settings/certificate" className={buttonClasses({ size: 'sm' })}>
            {t('upload')}
          </Link>
        )}
        {kind === 'channel_failing' && (
          <Link to="/settings/channels" className={buttonClasses({ size: 'sm' })}>
            {t('channel_failing.see')}
          </Link>
        )}
        {(kind === 'mail_failing' || kind === 'messages_refused') && (
          <Link to="/" className={LINK}>
            {t('failedMail')}
          </Link>
        )}
        {mayAct && (
          <Button variant="ghost" size="sm" busy={dismiss.busy} onClick={() => dismiss.run()}>
            {t('dismiss')}
          </Button>
        )}
      </div>
    </>
  );
}
