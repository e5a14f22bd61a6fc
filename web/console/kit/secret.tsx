import { Check, Copy } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Alert } from '../../ui/alert';
import { Button } from '../../ui/button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { useKitText } from './messages';
import { useUnsavedGuard } from './unsaved';

/** The clipboard API exists only over HTTPS and on localhost, and an office may run the console on neither. */
async function copy(text: string, beside: HTMLElement): Promise<void> {
  if (window.isSecureContext) return navigator.clipboard.writeText(text);
  const area = Object.assign(document.createElement('textarea'), { value: text, className: 'sr-only' });
  beside.after(area);
  area.select();
  document.execCommand('copy');
  area.remove();
  beside.focus();
}

export function CopyButton({ text, label }: { text: string; label?: string }): ReactNode {
  const t = useKitText();
  const [copied, setCopied] = useState(false);
  return (
    <Button
      variant="secondary"
      size="sm"
      icon={copied ? Check : Copy}
      className="shrink-0"
      onBlur={() => setCopied(false)}
      onClick={(event) => void copy(text, event.currentTarget).then(() => setCopied(true))}
    >
      <span aria-live="polite">{copied ? t('copied') : (label ?? t('copy'))}</span>
    </Button>
  );
}

/** Text to be taken elsewhere, with its copy button. */
export function Copyable({ text }: { text: string }): ReactNode {
  return (
    <div className="flex items-start gap-3 rounded-xl border border-line bg-paper p-2.5 pl-4">
      <code className="min-w-0 flex-1 py-1.5 text-sm/6 break-all whitespace-pre-line select-all">{text}</code>
      <CopyButton text={text} />
    </div>
  );
}

interface SecretOnceProps {
  title: string;
  description?: string;
  secret: string;
  onClose: () => void;
  children?: ReactNode;
}

/** The dialog that shows a secret for the only time. Only its button closes it. */
export function SecretOnce({ secret, onClose, children, ...dialog }: SecretOnceProps): ReactNode {
  const t = useKitText();
  // Closing may lead to another page while this is still mounted.
  const stored = useRef(false);
  useUnsavedGuard(() => !stored.current, 'secret');
  function confirmStored(): void {
    stored.current = true;
    onClose();
  }
  return (
    <Dialog {...dialog}>
      <div className="space-y-4">
        <Copyable text={secret} />
        <Alert tone="warning" title={t('secretTitle')}>
          {t('secretBody')}
        </Alert>
        {children}
      </div>
      <DialogActions>
        <Button onClick={confirmStored}>{t('secretStored')}</Button>
      </DialogActions>
    </Dialog>
  );
}
