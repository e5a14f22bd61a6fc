import { Download, Mail, MessageCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Alert } from '../../ui/alert';
import { Button, buttonClasses } from '../../ui/button';
import { Spinner } from '../../ui/spinner';
import { api, urls } from '../api';
import { useChannelWords } from '../channel';
import { useLink } from '../link';
import { RefusalAlert } from '../refusal';
import { useAction } from '../use-action';
import { useEndText } from './messages';

/** The best copy of the document that the link can give now. */
export function Copies(): ReactNode {
  const t = useEndText();
  const { envelope, can, sheet_is_separate } = useLink().signing;
  if (envelope.certified && can.download) {
    return (
      <>
        <DownloadLink href={urls.certified} variant="primary" label={t('copies.certified')} />
        {sheet_is_separate && <DownloadLink href={urls.sheet} variant="secondary" label={t('copies.sheet')} />}
      </>
    );
  }
  if (envelope.certified) return can.request_download_link && <MailedLink />;
  if (envelope.status === 'completed') {
    return (
      <p role="status" className="flex min-h-12 items-center justify-center gap-2 text-sm text-muted">
        <Spinner />
        {t('copies.preparing')}
      </p>
    );
  }
  return can.read_document && <DownloadLink href={urls.document} variant="secondary" label={t('copies.original')} />;
}

function DownloadLink(props: { href: string; variant: 'primary' | 'secondary'; label: string }): ReactNode {
  return (
    <a
      href={props.href}
      download
      className={buttonClasses({ variant: props.variant, size: 'lg', className: 'w-full' })}
    >
      <Download aria-hidden className="size-[1.15em] shrink-0" />
      {props.label}
    </a>
  );
}

function MailedLink(): ReactNode {
  const t = useEndText();
  const { busy, error, run } = useAction();
  const via = useChannelWords();
  const [sent, setSent] = useState(false);
  async function ask(): Promise<void> {
    await api.mailDownloadLink();
    setSent(true);
  }
  return (
    <>
      <p className="text-sm text-muted">{t('copies.linkEnded')}</p>
      <Button
        size="lg"
        className="w-full"
        icon={via.context ? MessageCircle : Mail}
        busy={busy}
        onClick={() => run(ask)}
      >
        {t('copies.mailLink', via)}
      </Button>
      {sent && !error && <Alert tone="success">{t('copies.linkSent', via)}</Alert>}
      <RefusalAlert error={error} />
    </>
  );
}
