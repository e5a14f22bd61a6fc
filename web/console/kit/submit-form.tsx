import { type ReactNode, useEffect, useRef } from 'react';
import type { Action } from './queries';
import { useUnsavedGuard } from './unsaved';

interface SubmitFormProps {
  action: Action;
  /** Whether leaving would lose something. Left out, the form tells from its fields. */
  unsaved?: boolean;
  className?: string;
  children: ReactNode;
}

/** A password or a code that only confirms an act is no work to lose. */
const WORK = ':is(input, select, textarea):not([autocomplete=current-password], [autocomplete=one-time-code])';

function valuesIn(form: HTMLFormElement | null): string {
  const fields = [...(form?.querySelectorAll<HTMLInputElement>(WORK) ?? [])];
  return JSON.stringify(fields.map(({ value, checked }) => [value, checked]));
}

/**
 * Runs the action on submit, and asks before what was typed is left behind. A refusal takes the focus to the field at
 * fault, which may be off a phone's screen.
 */
export function SubmitForm({ action, unsaved, className, children }: SubmitFormProps): ReactNode {
  const { busy, error } = action;
  const form = useRef<HTMLFormElement>(null);
  const typing = useRef({ begun: false, from: '', wasBusy: false }).current;
  useEffect(() => {
    if (typing.wasBusy && !busy && !error) typing.begun = false;
    typing.wasBusy = busy;
    if (!typing.begun) typing.from = valuesIn(form.current);
  });
  // An action that has saved the form may lead away from it before it ends.
  useUnsavedGuard(() => !busy && (unsaved ?? (typing.begun && valuesIn(form.current) !== typing.from)));
  useEffect(() => {
    if (!error) return;
    const field = form.current?.querySelector<HTMLElement>('[aria-invalid=true]');
    field?.focus({ preventScroll: true });
    (field ?? form.current?.querySelector('[role=alert]'))?.scrollIntoView({ block: 'center' });
  }, [error]);
  return (
    <form
      ref={form}
      noValidate
      className={className}
      onChangeCapture={() => {
        typing.begun = true;
      }}
      // A button may add or remove a row of fields, with no change event.
      onClickCapture={({ target }) => {
        if ((target as Element).closest('button[type=button]')) typing.begun = true;
      }}
      onSubmit={(event) => {
        event.preventDefault();
        // React carries a dialog's events up to any form that the dialog was opened from.
        event.stopPropagation();
        action.run();
      }}
    >
      {children}
    </form>
  );
}
