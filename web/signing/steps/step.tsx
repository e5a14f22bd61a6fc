import type { FormEvent, ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { Dialog, DialogActions } from '../../ui/dialog';
import { useSigningText } from '../messages';
import { positionOf } from '../tasks';
import { useWork } from '../work';

interface StepProps {
  title: string;
  description?: string;
  /** The buttons, with the one that submits last. */
  actions: ReactNode;
  onSubmit?: () => void;
  children: ReactNode;
}

/** A task's dialog. When submitting finds a problem, the keyboard goes to the first field that has one. */
export function Step({ title, description, actions, onSubmit, children }: StepProps): ReactNode {
  const t = useSigningText();
  const { close, tasks, current } = useWork();

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    if (onSubmit) flushSync(onSubmit);
    form.querySelector<HTMLElement>('[aria-invalid]')?.focus();
  }

  return (
    <Dialog
      aside
      eyebrow={current && t('next.position', positionOf(current, tasks))}
      title={title}
      description={description}
      onClose={close}
    >
      <form
        noValidate
        onSubmit={submit}
        className="short:grid short:grid-cols-[minmax(0,1fr)_7.5rem] short:items-end short:gap-3"
      >
        <div className="space-y-4">{children}</div>
        {/* On a phone held sideways the buttons stand beside the step, which needs the whole height. */}
        <div className="bottom-0 short:sticky short:*:mt-0 short:*:flex-col short:*:*:flex-col short:*:*:gap-1 short:*:*:px-2">
          <DialogActions>{actions}</DialogActions>
        </div>
      </form>
    </Dialog>
  );
}
