import { CircleAlert } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId } from 'react';
import { classes } from './classes';
import { useUiText } from './messages';

interface Described {
  label: ReactNode;
  hint?: ReactNode;
  error?: string | null;
  /** Adds "optional" to the label. */
  optional?: boolean;
  /** For the wrapper, not the control. */
  className?: string;
}

interface ControlProps {
  id: string;
  'aria-describedby': string | undefined;
  'aria-invalid': true | undefined;
}

function useControlProps(hint: ReactNode, error: Described['error']): ControlProps {
  const id = useId();
  return {
    id,
    'aria-describedby': classes(Boolean(hint) && `${id}-hint`, error && `${id}-error`) || undefined,
    'aria-invalid': error ? true : undefined,
  };
}

export function FieldError({ id, children }: { id?: string; children: ReactNode }): ReactNode {
  return (
    <p id={id} role="alert" className="mt-1.5 flex gap-1.5 text-sm font-medium text-danger">
      <CircleAlert aria-hidden className="mt-0.5 size-4 shrink-0" />
      <span className="min-w-0">{children}</span>
    </p>
  );
}

function Notes({ id, hint, error }: Pick<Described, 'hint' | 'error'> & { id: string }): ReactNode {
  return (
    <>
      {hint && (
        <p id={`${id}-hint`} className="mt-1.5 text-sm text-muted">
          {hint}
        </p>
      )}
      {error && <FieldError id={`${id}-error`}>{error}</FieldError>}
    </>
  );
}

/** Ties a label, a hint and an error to any control. */
export function Field(props: Described & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const { label, hint, error, optional, className, children } = props;
  const t = useUiText();
  const control = useControlProps(hint, error);
  return (
    <div className={className}>
      <label htmlFor={control.id} className="mb-1.5 block text-sm font-medium">
        {label}
        {optional && <span className="font-normal text-muted"> ({t('optional')})</span>}
      </label>
      {children(control)}
      <Notes id={control.id} hint={hint} error={error} />
    </div>
  );
}

export function TextField({
  label,
  hint,
  error,
  optional,
  className,
  ...input
}: Described & ComponentProps<'input'>): ReactNode {
  return (
    <Field label={label} hint={hint} error={error} optional={optional} className={className}>
      {(control) => <input className="control" {...control} {...input} />}
    </Field>
  );
}

export function TextArea({
  label,
  hint,
  error,
  optional,
  className,
  ...area
}: Described & ComponentProps<'textarea'>): ReactNode {
  return (
    <Field label={label} hint={hint} error={error} optional={optional} className={className}>
      {(control) => <textarea rows={4} className="control" {...control} {...area} />}
    </Field>
  );
}

/** The browser's own select: it suits phones, and needs no inline style. */
export function Select({
  label,
  hint,
  error,
  optional,
  className,
  ...select
}: Described & ComponentProps<'select'>): ReactNode {
  return (
    <Field label={label} hint={hint} error={error} optional={optional} className={className}>
      {(control) => <select className="control" {...control} {...select} />}
    </Field>
  );
}

type CheckboxProps = Omit<Described, 'optional'> & ComponentProps<'input'>;

/** Also a radio button, with `type="radio"`. */
export function Checkbox({ label, hint, error, className, ...input }: CheckboxProps): ReactNode {
  const control = useControlProps(hint, error);
  return (
    <div className={classes('flex gap-3', className)}>
      <input type="checkbox" className="size-6 shrink-0 cursor-pointer accent-accent" {...control} {...input} />
      <div className="min-w-0">
        <label htmlFor={control.id} className="block cursor-pointer">
          {label}
        </label>
        <Notes id={control.id} hint={hint} error={error} />
      </div>
    </div>
  );
}
