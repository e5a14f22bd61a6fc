import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { classes } from './classes';
import { useUiText } from './messages';

export function Spinner({ className = 'size-5' }: { className?: string }): ReactNode {
  return <LoaderCircle aria-hidden className={classes('shrink-0 animate-spin', className)} />;
}

/** Fills the place of something that is on its way, and says so to a screen reader. */
export function Loading({ label }: { label?: string }): ReactNode {
  const t = useUiText();
  return (
    <p role="status" className="flex items-center justify-center gap-3 px-4 py-16 text-muted">
      <Spinner />
      {label ?? t('loading')}
    </p>
  );
}
