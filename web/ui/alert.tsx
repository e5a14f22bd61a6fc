import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { classes } from './classes';

const TONES = {
  info: { icon: Info, look: 'border-info/20 bg-info-soft text-info' },
  success: { icon: CircleCheck, look: 'border-success/20 bg-success-soft text-success' },
  warning: { icon: TriangleAlert, look: 'border-warning/20 bg-warning-soft text-warning' },
  danger: { icon: CircleAlert, look: 'border-danger/20 bg-danger-soft text-danger' },
};

interface AlertProps {
  tone?: keyof typeof TONES;
  title?: string;
  /** It answers what the user just did, so it scrolls into view. One of danger does unless told otherwise. */
  outcome?: boolean;
  className?: string;
  children?: ReactNode;
}

export function Alert({
  tone = 'info',
  title,
  outcome = tone === 'danger',
  className,
  children,
}: AlertProps): ReactNode {
  const { icon: Icon, look } = TONES[tone];
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (outcome) box.current?.scrollIntoView({ block: 'nearest' });
  }, [outcome]);
  return (
    <div
      ref={box}
      role={tone === 'danger' ? 'alert' : 'status'}
      // The scroll margin clears a header or a row of buttons that sticks to the window's edge.
      className={classes('flex scroll-my-24 gap-[10px] rounded-xl border p-[14px] text-left text-sm', look, className)}
    >
      <Icon aria-hidden className="mt-[0.1em] size-[18px] shrink-0" />
      <div className="min-w-0 flex-1 space-y-1">
        {title && <p className="font-semibold">{title}</p>}
        {children && <div className="text-ink">{children}</div>}
      </div>
    </div>
  );
}
