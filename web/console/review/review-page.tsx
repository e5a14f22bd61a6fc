import { Link } from '@tanstack/react-router';
import { ClipboardCheck } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Badge } from '../../ui/badge';
import type { Answer } from '../kit/api';
import { pageOf, useFilters } from '../kit/filters';
import { Page } from '../kit/page';
import { useApi } from '../kit/queries';
import { EmptyState, Loaded } from '../kit/states';
import { Pager } from '../kit/table';
import { useTimes } from '../kit/times';
import { mayLeave } from '../kit/unsaved';
import { AttachmentReview } from './attachment-review';
import { useText } from './messages';

type Queue = Answer<'GET /review'>;

export function ReviewPage(): ReactNode {
  const t = useText();
  const [filters] = useFilters();
  const queue = useApi('GET /review', { query: { page: pageOf(filters) } });
  return (
    <Page title={t('title')} description={t('description')}>
      <Loaded from={queue}>{(shown) => <Desk {...shown} />}</Loaded>
    </Page>
  );
}

function Desk({ items, ...paging }: Queue): ReactNode {
  const t = useText();
  const heading = useRef<HTMLHeadingElement>(null);
  const [chosenId, choose] = useState<string | null>(null);
  const current = items.find(({ id }) => id === chosenId) ?? items[0];
  if (!current) {
    return (
      <div className="card">
        <EmptyState icon={ClipboardCheck} title={t('empty.title')}>
          {t('empty.body')}
        </EmptyState>
      </div>
    );
  }
  function show(id: string | null): void {
    choose(id);
    heading.current?.focus();
  }
  return (
    <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[19rem_minmax(0,1fr)]">
      <section className="card p-5 lg:sticky lg:top-6 lg:order-last sm:p-6">
        <h2 ref={heading} tabIndex={-1} className="scroll-mt-10 text-lg">
          {current.label}
        </h2>
        <p className="mb-4 text-sm text-muted">
          {t('sentBy', { name: current.signerName })} ·{' '}
          <Link to="/envelopes/$id" params={{ id: current.envelopeId }} title={t('openEnvelope')} className="link">
            {current.envelopeTitle}
          </Link>
        </p>
        <AttachmentReview
          key={current.id}
          pending
          attachment={current}
          signerName={current.signerName}
          onDone={() => show(null)}
        />
      </section>
      <div className="card overflow-hidden">
        <ul aria-label={t('queue')} className="divide-y divide-line">
          {items.map((item) => (
            <QueueItem
              key={item.id}
              item={item}
              current={item === current}
              onChoose={async () => (item === current || (await mayLeave())) && show(item.id)}
            />
          ))}
        </ul>
        <Pager {...paging} />
      </div>
    </div>
  );
}

function QueueItem(props: { item: Queue['items'][number]; current: boolean; onChoose: () => void }): ReactNode {
  const { item, current, onChoose } = props;
  const t = useText();
  const times = useTimes();
  return (
    <li>
      <button
        type="button"
        aria-current={current}
        onClick={onChoose}
        className="block w-full px-4 py-3 text-left text-sm -outline-offset-2 hover:bg-paper aria-[current=true]:bg-accent-soft aria-[current=true]:shadow-[inset_3px_0_var(--color-accent)]"
      >
        <span className="block font-semibold">{item.label}</span>
        <span className="block truncate">{item.signerName}</span>
        <span className="block truncate text-xs text-muted">{item.envelopeTitle}</span>
        <span className="mt-1.5 flex items-center justify-between gap-2 text-xs text-muted">
          {item.uploadedAt && times.relative(item.uploadedAt)}
          {item.holdsUpEnvelope && <Badge tone="warning">{t('holdsUp')}</Badge>}
        </span>
      </button>
    </li>
  );
}
