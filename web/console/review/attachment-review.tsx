import { Check, Download, ImageOff, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../../src/domain/limits';
import { Button, buttonClasses } from '../../ui/button';
import { TextArea } from '../../ui/fields';
import { PdfViewer } from '../../ui/pdf/pdf-viewer';
import type { Attachment } from '../envelopes/types';
import { api, apiUrl, type Body } from '../kit/api';
import { type Action, useAction } from '../kit/queries';
import { RefusalAlert, useFieldError } from '../kit/refusal';
import { EmptyState } from '../kit/states';
import { useUnsavedGuard } from '../kit/unsaved';
import { useText } from './messages';

type Verdict = Body<'POST /envelopes/:id/attachments/:attachmentId/review'>;

interface AttachmentReviewProps {
  attachment: Attachment;
  signerName: string;
  /** False for one that can only be looked at. */
  pending: boolean;
  onDone?: () => void;
}

/** An attachment's preview, with the buttons that verify or reject it. */
export function AttachmentReview({ attachment, signerName, pending, onDone }: AttachmentReviewProps): ReactNode {
  const t = useText();
  const [rejecting, setRejecting] = useState(false);
  const sha256 = attachment.sha256 ?? '';
  const params = { id: attachment.envelopeId, attachmentId: attachment.id };
  const review = (body: Verdict): Promise<void> =>
    api('POST /envelopes/:id/attachments/:attachmentId/review', { params, body });
  const verify = useAction(() => review({ status: 'verified', sha256 }), { done: t('verified'), onDone });
  const reject = useAction((reason: string) => review({ status: 'rejected', sha256, reason }), {
    done: t('rejected'),
    onDone,
  });
  // With the hash in the address, a file that the signer replaces is shown anew before it can be judged.
  const url = `${apiUrl('GET /envelopes/:id/attachments/:attachmentId', { params })}?${sha256}`;
  return (
    <div className="space-y-4">
      <div className="h-[38dvh] sm:h-[min(52dvh,40rem)] overflow-hidden rounded-xl border border-line bg-sunken">
        <Preview key={url} url={url} attachment={attachment} />
      </div>
      <RefusalAlert error={rejecting ? reject.error : verify.error} except={['reason']} />
      {rejecting ? (
        <Rejection action={reject} signerName={signerName} onBack={() => setRejecting(false)} />
      ) : (
        <div className="flex gap-2 max-sm:*:gap-1 max-sm:*:px-2.5">
          <a href={url} download className={buttonClasses({ variant: 'ghost', className: 'mr-auto' })}>
            <Download aria-hidden className="size-[18px]" />
            <span className="max-sm:sr-only">{t('download')}</span>
          </a>
          {pending && (
            <>
              <Button variant="secondary" icon={X} onClick={() => setRejecting(true)}>
                {t('reject')}
              </Button>
              <Button icon={Check} busy={verify.busy} onClick={() => verify.run()}>
                {t('verify')}
              </Button>
            </>
          )}
        </div>
      )}
    </div>
  );
}

function Preview({ url, attachment }: { url: string; attachment: Attachment }): ReactNode {
  const t = useText();
  const [failed, setFailed] = useState(false);
  if (attachment.mediaType === 'application/pdf') return <PdfViewer url={url} className="h-full" />;
  if (!failed) {
    return (
      <img src={url} alt={attachment.label} onError={() => setFailed(true)} className="size-full object-contain p-3" />
    );
  }
  return (
    <EmptyState icon={ImageOff} title={t('noPreview')}>
      {t('noPreviewBody')}
    </EmptyState>
  );
}

function Rejection(props: { action: Action<string>; signerName: string; onBack: () => void }): ReactNode {
  const { action, signerName, onBack } = props;
  const t = useText();
  const [reason, setReason] = useState('');
  useUnsavedGuard(reason.trim() !== '' && !action.busy);
  return (
    <div>
      <TextArea
        autoFocus
        rows={2}
        maxLength={LIMITS.reasonLength}
        label={t('reason')}
        hint={t('reasonHint', { name: signerName })}
        error={useFieldError(action.error)('reason')}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      <div className="mt-4 flex flex-wrap justify-end gap-2">
        <Button variant="secondary" onClick={onBack}>
          {t('back')}
        </Button>
        <Button variant="danger" busy={action.busy} onClick={() => action.run(reason)}>
          {t('confirm')}
        </Button>
      </div>
    </div>
  );
}
