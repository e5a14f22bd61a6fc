import { Link, useNavigate } from '@tanstack/react-router';
import { ArrowLeft, ArrowRight, Check, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Alert } from '../../ui/alert';
import { Button, IconButton } from '../../ui/button';
import { classes } from '../../ui/classes';
import type { RequestError } from '../../ui/request';
import { useTitle } from '../kit/page';
import { useRefusalText } from '../kit/refusal';
import { useText } from './messages';
import { type Edited, STEPS, type Step, useEdited, useGoToStep } from './steps';

interface Saving {
  busy: boolean;
  error: RequestError | null;
  changed?: boolean;
  discard?(): void;
}

export interface FrameProps {
  step: Step;
  saving: Saving;
  /** Params whose fields show their own refusal. */
  marked?: RegExp;
  /** In place of the button that goes on to the next step. */
  next?: ReactNode;
  children: ReactNode;
}

/** The editor's window: the steps above, one step's content, and the way on below. */
export function Frame({ step, saving, marked, next, children }: FrameProps & { envelope?: unknown }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const edited = useEdited();
  const { area, id, title } = edited;
  const goTo = useGoToStep();
  const index = STEPS.indexOf(step);
  const status = saving.busy ? t('saving') : saving.changed ? t('unsaved') : edited.saved;
  useTitle(`${t(`step.${step}`)} · ${title}`);
  return (
    <div className="flex h-dvh flex-col">
      <header className="flex h-16 shrink-0 items-center gap-2 border-b border-line bg-white pr-3 pl-2 sm:px-4">
        <IconButton icon={X} label={t(id ? 'close' : 'leave')} onClick={() => navigate({ to: `/${area}` })} />
        <div className="min-w-0 flex-1">
          <p className="truncate text-sm font-semibold">{title}</p>
          <p role="status" className="truncate text-xs text-muted">
            {id && status}
          </p>
        </div>
        <Stepper edited={edited} current={index} />
      </header>
      <main className="relative flex min-h-0 flex-1 flex-col">{children}</main>
      <footer className="shrink-0 border-t border-line bg-white px-4 py-3">
        <div className="mx-auto max-w-3xl space-y-3">
          <Trouble saving={saving} marked={marked} />
          <div className="flex justify-end gap-3">
            {index > 0 && (
              <Button variant="secondary" icon={ArrowLeft} className="mr-auto" onClick={() => goTo(STEPS[index - 1])}>
                {t('back')}
              </Button>
            )}
            {next ?? <NextButton onClick={() => goTo(STEPS[index + 1])} />}
          </div>
        </div>
      </footer>
    </div>
  );
}

export function NextButton(props: { busy?: boolean; onClick: () => void }): ReactNode {
  const t = useText();
  return (
    <Button {...props}>
      {t('next')}
      <ArrowRight aria-hidden className="size-[1.15em]" />
    </Button>
  );
}

function Trouble({ saving: { error, changed, discard }, marked }: Pick<FrameProps, 'saving' | 'marked'>): ReactNode {
  const t = useText();
  const textOf = useRefusalText();
  useEffect(() => {
    const field = error && document.querySelector<HTMLElement>('[aria-invalid]');
    field?.focus();
    // It may have had the focus already, and be behind this alert.
    field?.scrollIntoView({ block: 'center' });
  }, [error]);
  if (!error) return null;
  return (
    <Alert tone={error.code === 'stale_version' ? 'warning' : 'danger'}>
      {marked?.test(error.param ?? '') ? t('checkMarked') : textOf(error)}{' '}
      {changed && (
        <button type="button" className="link" onClick={discard}>
          {t('discard')}
        </button>
      )}
    </Alert>
  );
}

function Stepper({ edited: { area, id, empty }, current }: { edited: Edited; current: number }): ReactNode {
  const t = useText();
  return (
    <nav aria-label={t('steps')}>
      <ol className="flex items-center">
        {STEPS.map((step, index) => {
          const done = index < current && !empty.includes(step);
          return (
            <li
              key={step}
              className="flex items-center before:h-px before:bg-line-strong/50 first:before:hidden sm:before:w-4"
            >
              <Link
                to={`/${area}/$id/edit`}
                params={{ id: id ?? 'new' }}
                search={{ step }}
                disabled={!id}
                aria-current={index === current && 'step'}
                className="flex min-h-10 items-center gap-2 rounded-lg px-0.5 text-sm font-medium sm:px-2"
              >
                <span
                  aria-hidden
                  className={classes(
                    'grid size-6 place-items-center rounded-full text-xs font-semibold',
                    index === current
                      ? 'bg-accent text-white'
                      : done
                        ? 'bg-accent-soft text-accent'
                        : 'bg-sunken text-muted',
                  )}
                >
                  {done ? <Check className="size-3.5" /> : index + 1}
                </span>
                <span className={classes('max-lg:sr-only', index !== current && 'text-muted')}>
                  {t(`step.${step}`)}
                </span>
              </Link>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}

/** Takes the focus when a step opens, as the top of a new page would. */
export function StepHeading({ className, children }: { className: string; children: string }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!document.activeElement?.matches('input')) heading.current?.focus();
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1} className={className}>
      {children}
    </h1>
  );
}

/** A step that is one column of content. */
export function Column(props: { step: Step; heading: string; intro: string; children: ReactNode }): ReactNode {
  const t = useText();
  return (
    <div className="relative flex-1 overflow-y-auto px-4">
      <div className="mx-auto max-w-3xl pt-6 pb-12 sm:pt-9">
        <p className="eyebrow">{t('stepOf', { step: STEPS.indexOf(props.step) + 1, steps: STEPS.length })}</p>
        <StepHeading className="mt-1 scroll-mt-20 text-2xl">{props.heading}</StepHeading>
        <p className="mt-1 text-[0.9375rem] text-muted">{props.intro}</p>
        <div className="mt-6 space-y-4">{props.children}</div>
      </div>
    </div>
  );
}
