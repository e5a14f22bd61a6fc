import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button';
import { DialogActions } from '../../ui/dialog';
import { TextField } from '../../ui/fields';
import { useKitText } from './messages';
import type { Action } from './queries';
import { RefusalAlert } from './refusal';
import { SubmitForm } from './submit-form';
import { GuardedDialog } from './unsaved';

interface FormDialogProps {
  title: string;
  description?: ReactNode;
  /** Run on submit. Close the dialog from its `onDone`. */
  action: Action;
  /** The main button's text, "Save" unless given. */
  submit?: string;
  /** The other button's text, "Cancel" unless given. */
  dismiss?: string;
  danger?: boolean;
  disabled?: boolean;
  wide?: boolean;
  /** Params whose fields show their own refusal. */
  fields?: string[];
  /** Whether closing would lose something. Left out, the form tells from its fields. */
  unsaved?: boolean;
  onClose: () => void;
  children?: ReactNode;
}

/** Open while it is mounted. A refusal shows above the buttons, and what was typed stays. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { action, submit, dismiss, danger, disabled, fields, unsaved, children, ...dialog } = props;
  const t = useKitText();
  return (
    <GuardedDialog {...dialog}>
      <SubmitForm action={action} unsaved={unsaved}>
        <div className="space-y-4">
          {children}
          <RefusalAlert error={action.error} except={fields} />
        </div>
        <DialogActions>
          <Button variant="secondary" onClick={dialog.onClose}>
            {dismiss ?? t('cancel')}
          </Button>
          <Button type="submit" variant={danger ? 'danger' : 'primary'} busy={action.busy} disabled={disabled}>
            {submit ?? t('save')}
          </Button>
        </DialogActions>
      </SubmitForm>
    </GuardedDialog>
  );
}

interface ConfirmDialogProps extends Omit<FormDialogProps, 'disabled' | 'wide'> {
  submit: string;
  /** Text that must be typed first, for what can't be undone. */
  typed?: string;
}

/** A phone's keyboard adds a capital and a space of its own accord. */
const plain = (text: string): string => text.trim().normalize().toLowerCase();

export function ConfirmDialog({ typed, children, ...dialog }: ConfirmDialogProps): ReactNode {
  const t = useKitText();
  const [text, setText] = useState('');
  return (
    <FormDialog
      {...dialog}
      unsaved={children ? undefined : false}
      disabled={typed !== undefined && plain(text) !== plain(typed)}
    >
      {children}
      {typed !== undefined && (
        <TextField
          data-autofocus
          autoComplete="off"
          label={t('typeToConfirm', { text: `“${typed}”` })}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      )}
    </FormDialog>
  );
}
