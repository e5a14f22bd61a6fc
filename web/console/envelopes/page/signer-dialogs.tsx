import { MessageCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, buttonClasses } from '../../../ui/button';
import { Dialog, DialogActions } from '../../../ui/dialog';
import { maskCpf } from '../../../ui/masks';
import { api } from '../../kit/api';
import { FormDialog } from '../../kit/dialogs';
import { useKitText } from '../../kit/messages';
import { useAction } from '../../kit/queries';
import { Copyable } from '../../kit/secret';
import { useSession } from '../../kit/session';
import { contactText } from '../contact-fields';
import { useContactText } from '../contact-messages';
import type { Envelope, Signer } from '../types';
import { useSignerText } from './signer-messages';

export interface Props {
  signer: Signer;
  envelope: Envelope;
  onClose: () => void;
}

export function ResendDialog({
  signer,
  envelope: { id },
  onClose,
  onLink,
}: Props & { onLink: (link: { url: string }) => void }): ReactNode {
  const contact = useContactText();
  const { id: signerId, name } = signer;
  const byHand = signer.channel === 'none';
  const t = useSignerText();
  const action = useAction(() => api('POST /envelopes/:id/signers/:signerId/resend', { params: { id, signerId } }), {
    done: byHand ? undefined : t('resend.done'),
    onDone: (link) => (link ? onLink(link) : onClose()),
  });
  const words = byHand
    ? { title: contact('newLink'), description: contact('resendByHand', { name }), submit: contact('newLink') }
    : {
        title: t('resend.title'),
        description: t('resend.body', { name, email: contactText(signer) }),
        submit: t('resend.submit'),
      };
  return <FormDialog {...{ action, onClose }} {...words} />;
}

export function ShareDialog({ signer: { name, phone }, envelope, url, onClose }: Props & { url: string }): ReactNode {
  const t = useSignerText();
  const kit = useKitText();
  const text = t('share.text', { name, url, title: envelope.title, company: useSession().workspace.name });
  return (
    <Dialog title={t('share.title', { name })} description={t('share.body', { name })}>
      <Copyable text={url} />
      <DialogActions>
        <Button variant="secondary" onClick={onClose}>
          {kit('close')}
        </Button>
        <a
          href={`https://wa.me/${phone?.slice(1) ?? ''}?text=${encodeURIComponent(text)}`}
          target="_blank"
          rel="noreferrer"
          className={buttonClasses()}
        >
          <MessageCircle aria-hidden className="size-[18px]" />
          {t('share.whatsApp')}
        </a>
      </DialogActions>
    </Dialog>
  );
}

export function CpfDialog({ signer: { name }, cpf, onClose }: Props & { cpf: string }): ReactNode {
  const t = useSignerText();
  return (
    <Dialog title={t('cpfTitle', { name })} description={t('cpfBody')} onClose={onClose}>
      <Copyable text={maskCpf(cpf)} />
    </Dialog>
  );
}
