import { Link } from '@tanstack/react-router';
import { CloudOff, type LucideIcon, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, buttonClasses } from '../../ui/button';
import { Loading } from '../../ui/spinner';
import { useKitText } from './messages';
import type { Reading } from './queries';
import { useRefusalText } from './refusal';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  /** What to do about it. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-6 py-14 text-center">
      <span className="mb-5 grid size-12 place-items-center rounded-full bg-accent-soft text-accent ring-8 ring-accent-soft/45">
        <Icon aria-hidden className="size-[22px]" />
      </span>
      <h2 className="text-[1.0625rem]">{title}</h2>
      {children && <p className="mt-1.5 max-w-full text-sm/relaxed text-muted">{children}</p>}
      {action && <div className="mt-5">{action}</div>}
    </div>
  );
}

export function ErrorState({ error, retry }: { error: Error; retry: () => void }): ReactNode {
  const t = useKitText();
  const textOf = useRefusalText();
  const again = (
    <Button variant="secondary" onClick={retry}>
      {t('retry')}
    </Button>
  );
  return (
    <div role="alert">
      <EmptyState icon={CloudOff} title={t('loadFailed')} action={again}>
        {textOf(error)}
      </EmptyState>
    </div>
  );
}

function Gone({ error }: { error: Error }): ReactNode {
  const t = useKitText();
  const textOf = useRefusalText();
  const home = (
    <Link to="/" className={buttonClasses({ variant: 'secondary' })}>
      {t('home')}
    </Link>
  );
  return (
    <div role="alert">
      <EmptyState icon={SearchX} title={t('gone')} action={home}>
        {textOf(error)}
      </EmptyState>
    </div>
  );
}

/** Shows what was read, or else that it is on its way, or why it isn't. A record that is gone is not kept on show. */
export function Loaded<Data>({
  from,
  children,
}: {
  from: Reading<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (from.error?.code.endsWith('not_found')) return <Gone error={from.error} />;
  if (from.data !== undefined && from.error?.code !== 'permission_denied') return children(from.data);
  return from.error ? <ErrorState error={from.error} retry={() => void from.refetch()} /> : <Loading />;
}
