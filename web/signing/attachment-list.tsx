import { Camera, Paperclip } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { LIMITS } from '../../src/domain/limits';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { FieldError } from '../ui/fields';
import { FileButton } from '../ui/file-button';
import { onWhite, shrunk } from '../ui/images';
import { RequestError } from '../ui/request';
import { useMediaQuery } from '../ui/use-media-query';
import { type Attachment, api } from './api';
import { useLink } from './link';
import { useSigningText } from './messages';
import { useExplain } from './refusal';
import type { Upload } from './uploads';
import { useAction } from './use-action';

const ACCEPTED = 'application/pdf,image/jpeg,image/png,image/webp,image/heic,.heic';
const SHRUNK_SIDE = 3000;
const TONES = { missing: 'neutral', uploaded: 'success', verified: 'success', rejected: 'danger' } as const;

/** Some cameras take photos larger than the limit, and the signer has no way to make them smaller. */
async function withinLimit(file: File): Promise<Blob> {
  if (file.size <= LIMITS.attachmentBytes) return file;
  const picture = await shrunk(file, SHRUNK_SIDE).catch(() => null);
  const photo = picture && (await new Promise<Blob | null>((done) => onWhite(picture).toBlob(done, 'image/jpeg')));
  if (!photo) throw new RequestError('file_too_large');
  return photo;
}

interface Picking {
  /** Called as a file starts on its way. */
  onPick?: () => void;
}

export function AttachmentList({ attachments, onPick }: { attachments: Attachment[] } & Picking): ReactNode {
  return (
    <ul className="space-y-3 text-left">
      {attachments.map((attachment) => (
        <AttachmentItem key={attachment.id} attachment={attachment} onPick={onPick} />
      ))}
    </ul>
  );
}

function AttachmentItem({ attachment, onPick }: { attachment: Attachment } & Picking): ReactNode {
  const t = useSigningText();
  const explain = useExplain();
  const { signing, uploads, noteUpload, learn, refresh } = useLink();
  const { run } = useAction();
  const removal = useAction();
  const hasCamera = useMediaQuery('(pointer: coarse)');
  const labelId = useId();
  const { id, label, required, status, rejection_reason: reason } = attachment;
  const { fileName, outcome } = uploads[id] ?? {};
  const busy = outcome === 'sending';

  function show(stored: Attachment): void {
    learn(({ attachments }) => ({ attachments: attachments.map((each) => (each.id === id ? stored : each)) }));
  }

  async function send(file: File): Promise<void> {
    let ending: Upload['outcome'];
    onPick?.();
    noteUpload(id, { fileName: file.name, outcome: 'sending' });
    await run(
      async () => {
        show(await api.upload(id, await withinLimit(file)));
        ending = 'sent';
        await refresh();
      },
      (refusal) => (ending = refusal),
    );
    noteUpload(id, { fileName: file.name, outcome: ending });
  }

  const button = { variant: 'secondary', className: 'grow', busy, onFile: send, 'aria-describedby': labelId } as const;
  const standing = busy ? 'sending' : status === 'missing' && !required ? 'optional' : status;
  return (
    <li className="rounded-xl border border-line bg-white p-[14px]">
      <div className="flex flex-wrap items-start justify-between gap-x-3 gap-y-1">
        <p id={labelId} className="min-w-0 font-medium">
          {label}
        </p>
        <span role="status">
          <Badge tone={busy ? 'info' : TONES[status]}>{t(`attachments.${standing}`)}</Badge>
        </span>
      </div>
      {status === 'uploaded' && outcome === 'sent' && <p className="mt-1 truncate text-sm text-muted">{fileName}</p>}
      {status === 'rejected' && reason && (
        <p className="mt-1 text-sm whitespace-pre-line text-muted">{t('attachments.reason', { reason })}</p>
      )}
      {status !== 'verified' && signing.can.upload && (
        <div className="mt-3 flex flex-wrap gap-2">
          {hasCamera && (
            <FileButton {...button} icon={Camera} accept="image/*" capture="environment">
              {t('attachments.camera')}
            </FileButton>
          )}
          <FileButton {...button} icon={Paperclip} accept={ACCEPTED}>
            {t(status === 'uploaded' ? 'attachments.replace' : 'attachments.choose')}
          </FileButton>
          {!required && status !== 'missing' && !busy && (
            <Button
              variant="ghost"
              className="grow"
              busy={removal.busy}
              aria-describedby={labelId}
              onClick={() => removal.run(() => api.remove(id).then(show))}
            >
              {t('attachments.remove')}
            </Button>
          )}
        </div>
      )}
      {removal.error && <FieldError>{explain(removal.error)}</FieldError>}
      {outcome instanceof RequestError && (
        <FieldError>
          {t('attachments.failed', { fileName })} {explain(outcome)}
        </FieldError>
      )}
    </li>
  );
}
