import { useBlocker } from '@tanstack/react-router';
import { createContext, type ReactNode, useContext, useEffect, useState } from 'react';
import { Button } from '../../ui/button';
import { Dialog, DialogActions, type DialogProps } from '../../ui/dialog';
import { useKitText } from './messages';

type Loss = 'changes' | 'secret';

interface Guard {
  loss: Loss;
  /** Stands for the dialog that it is in. */
  dialog: object | null;
  isUnsaved(): boolean;
}

interface Question {
  loss: Loss;
  answer(leave: boolean): void;
}

const guards = new Set<Guard>();
const EnclosingDialog = createContext<object | null>(null);
let ask: ((question: Question) => void) | undefined;

/**
 * While there is something to lose, every way out asks first: a link, Back, a reload, or closing the `GuardedDialog`
 * around it. `SubmitForm` and `FormDialog` call this for their fields. Give a function if a render may be behind.
 */
export function useUnsavedGuard(unsaved: boolean | (() => boolean), loss: Loss = 'changes'): void {
  const dialog = useContext(EnclosingDialog);
  useEffect(() => {
    const guard = { loss, dialog, isUnsaved: typeof unsaved === 'function' ? unsaved : () => unsaved };
    guards.add(guard);
    return () => void guards.delete(guard);
  });
}

/** For a way out that is no navigation. True if nothing would be lost, or the member agrees to lose it. */
export async function mayLeave(dialog?: object): Promise<boolean> {
  const atRisk = [...guards].filter((guard) => (!dialog || guard.dialog === dialog) && guard.isUnsaved());
  const [guard] = atRisk;
  if (!guard) return true;
  const leave = await new Promise<boolean>((answer) => ask?.({ loss: guard.loss, answer }));
  // Otherwise the browser would ask again, if the way out loads a new page.
  if (leave) for (const each of atRisk) guards.delete(each);
  return leave;
}

/** Escape and the close button ask before they throw away what was typed inside. */
export function GuardedDialog({ onClose, ...props }: DialogProps & { onClose: () => void }): ReactNode {
  const [dialog] = useState({});
  return (
    <EnclosingDialog value={dialog}>
      <Dialog {...props} onClose={() => void mayLeave(dialog).then((may) => may && onClose())} />
    </EnclosingDialog>
  );
}

/** Mounted once, for every guard. */
export function UnsavedQuestion(): ReactNode {
  const t = useKitText();
  const [question, setQuestion] = useState<Question | null>(null);
  useEffect(() => {
    ask = setQuestion;
  }, []);
  useBlocker({
    shouldBlockFn: async ({ current, next }) => current.pathname !== next.pathname && !(await mayLeave()),
    enableBeforeUnload: () => [...guards].some((guard) => guard.isUnsaved()),
  });
  if (!question) return null;

  const { loss, answer } = question;
  const reply = (leave: boolean) => (): void => {
    setQuestion(null);
    answer(leave);
  };
  return (
    <Dialog title={t(`unsaved.${loss}.title`)} description={t(`unsaved.${loss}.body`)} onClose={reply(false)}>
      <DialogActions>
        <Button variant="secondary" data-autofocus onClick={reply(false)}>
          {t(`unsaved.${loss}.stay`)}
        </Button>
        <Button variant="danger" onClick={reply(true)}>
          {t(`unsaved.${loss}.leave`)}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
