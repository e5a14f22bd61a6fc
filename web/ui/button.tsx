import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { classes } from './classes';
import { Spinner } from './spinner';

const VARIANTS = {
  primary: 'border-transparent bg-accent text-white shadow-card hover:bg-accent-strong',
  secondary: 'border-line-strong/60 bg-white text-ink hover:bg-paper',
  ghost: 'border-transparent text-ink hover:bg-ink/5',
  danger: 'border-transparent bg-danger text-white hover:bg-danger-strong',
};
const SIZES = {
  sm: 'min-h-9 rounded-lg px-3 py-1 text-sm',
  md: 'min-h-11 rounded-lg px-4 py-2 text-[0.9375rem]',
  lg: 'min-h-12 rounded-xl px-5 py-2 text-base',
};

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

/** For a link or a label that should look like a button. */
export function buttonClasses({ variant = 'primary', size = 'md', className }: Look = {}): string {
  return classes(
    'inline-flex max-w-full cursor-pointer items-center justify-center gap-2 border text-center leading-tight font-semibold',
    'disabled:cursor-not-allowed disabled:opacity-50 aria-disabled:cursor-progress',
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

interface ButtonProps extends Look, ComponentProps<'button'> {
  icon?: LucideIcon;
  /** Shows a spinner and ignores presses. Unlike `disabled`, it keeps the keyboard's focus. */
  busy?: boolean;
}

export function Button({
  variant,
  size,
  className,
  icon: Icon,
  busy,
  onClick,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      className={buttonClasses({ variant, size, className })}
      {...rest}
    >
      {busy ? <Spinner className="size-[1.15em]" /> : Icon && <Icon aria-hidden className="size-[1.15em] shrink-0" />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
  /** Takes every click of a quick run, as zoom does. Any other button takes only the first. */
  repeatable?: boolean;
}

export function IconButton({ icon: Icon, label, repeatable, className, ...rest }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      data-repeatable={repeatable || undefined}
      className={classes(
        'inline-grid size-[40px] shrink-0 place-items-center rounded-lg text-ink hover:bg-ink/5 disabled:opacity-35',
        className,
      )}
      {...rest}
    >
      <Icon aria-hidden className="size-[20px]" />
    </button>
  );
}
