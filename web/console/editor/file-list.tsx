import { FileText, FileUp, FileWarning, GripVertical, RefreshCw, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { LIMITS } from '../../../src/domain/limits';
import { Button, IconButton } from '../../ui/button';
import { classes } from '../../ui/classes';
import { FileButton } from '../../ui/file-button';
import { formatBytes } from '../../ui/format';
import { useLocale } from '../../ui/i18n';
import { RequestError } from '../../ui/request';
import { Spinner } from '../../ui/spinner';
import { isWorded } from '../../ui/text';
import { useEnvelopeText } from '../envelopes/messages';
import { useRefusalText } from '../kit/refusal';
import { useChangeText } from './change-messages';
import { useConversionText } from './conversion-messages';
import { ConvertedFile } from './converted-file';
import { reordered } from './draft';
import { ACCEPTED } from './file-types';
import type { ListedFile } from './kind';
import { useText } from './messages';
import { OrderButtons } from './order-buttons';
import { PicturesDialog } from './pictures-dialog';
import type { Upload, Uploads } from './uploads';

const ROW = 'flex items-center gap-3 px-4 py-3';

export interface FileRefusal {
  code: string;
  meta: Record<string, unknown> | null;
}

/** From the files as they are when its turn comes, the ids of those that stay, in order. */
export type Rearrangement = (files: ListedFile[]) => string[];

interface FileListProps {
  files: ListedFile[];
  uploads: Uploads;
  /** Each file's refusal, by id. */
  refused?: Record<string, FileRefusal>;
  urlOf: (fileId: string) => string;
  onArrange: (change: Rearrangement) => void;
}

export function FileList({ files, uploads, refused = {}, urlOf, onArrange }: FileListProps): ReactNode {
  const words = useEnvelopeText();
  const changeText = useChangeText();
  const dragged = useRef<string | null>(null);

  /** With no place to go, the file is removed. */
  function move(fileId: string | null, to?: number): void {
    if (!fileId) return;
    onArrange((newest) => {
      const ids = newest.map((file) => file.id);
      // It may have been replaced or removed while this waited its turn.
      if (!ids.includes(fileId)) return ids;
      return to === undefined ? ids.filter((one) => one !== fileId) : reordered(ids, ids.indexOf(fileId), to);
    });
  }

  return (
    <>
      <DropZone compact={files.length > 0} onFiles={uploads.add} />
      {uploads.album && (
        <PicturesDialog album={uploads.album} onChange={uploads.changeAlbum} onSend={uploads.sendAlbum} />
      )}
      {files.length + uploads.list.length > 0 && (
        <ol aria-label={words('files')} className="card divide-y divide-line">
          {files.map((file, index) => (
            <li
              key={file.id}
              draggable
              onDragStart={() => {
                dragged.current = file.id;
              }}
              onDragEnd={() => {
                dragged.current = null;
              }}
              onDragOver={(event) => event.preventDefault()}
              onDrop={(event) => {
                event.preventDefault();
                if (dragged.current !== file.id) move(dragged.current, index);
              }}
              className={ROW}
            >
              <GripVertical
                aria-hidden
                className="-mx-1.5 size-4 shrink-0 cursor-grab text-line-strong max-sm:hidden"
              />
              <StoredFile file={file} url={urlOf(file.id)} refusal={refused[file.id]} />
              <FileButton
                variant="ghost"
                size="sm"
                icon={RefreshCw}
                accept={ACCEPTED}
                className="-mr-3 shrink-0 text-muted! max-sm:px-2!"
                aria-label={changeText('replaceNamed', { name: file.name })}
                multiple={file.converted?.from === 'album'}
                onFile={(_, chosen) => uploads.replace(file.id, chosen)}
              >
                <span className="max-sm:hidden">{changeText('replace')}</span>
              </FileButton>
              <OrderButtons
                index={index}
                name={file.name}
                count={files.length}
                onMove={(to) => move(file.id, to)}
                onRemove={() => move(file.id)}
              />
            </li>
          ))}
          {uploads.list.map((upload) => (
            <UploadRow key={upload.key} upload={upload} />
          ))}
        </ol>
      )}
    </>
  );
}

function DropZone({ compact, onFiles }: { compact: boolean; onFiles: (files: File[]) => void }): ReactNode {
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  // The whole window takes the drop: a near miss would otherwise open the PDF in place of the editor.
  useEffect(() => {
    const events = ['dragover', 'dragleave', 'drop'] as const;
    function follow(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') onFiles([...event.dataTransfer.files]);
    }
    for (const name of events) addEventListener(name, follow);
    return () => {
      for (const name of events) removeEventListener(name, follow);
    };
  }, [onFiles]);
  return (
    <div
      className={classes(
        'flex flex-col items-center rounded-2xl border-2 border-dashed px-6 text-center',
        compact ? 'py-6' : 'py-14',
        over ? 'border-accent bg-accent-soft' : 'border-line-strong/50 bg-white/60',
      )}
    >
      {!compact && <FileUp aria-hidden className="mb-3 size-9 stroke-[1.5] text-accent" />}
      <p className="font-semibold pointer-coarse:hidden">{t('files.drop')}</p>
      <p className="mt-0.5 mb-4 text-sm text-muted">{t('files.limits', { files: LIMITS.files })}</p>
      <Button variant="secondary" onClick={() => input.current?.click()}>
        {t('files.choose')}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept={ACCEPTED}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </div>
  );
}

function FileLine(props: { name: string; busy?: boolean; problem?: string; children?: ReactNode }): ReactNode {
  const { name, busy, problem, children } = props;
  const Icon = problem ? FileWarning : FileText;
  const tint = problem ? 'bg-danger-soft text-danger' : 'bg-accent-soft text-accent';
  return (
    <>
      <span className={classes('grid size-10 shrink-0 place-items-center rounded-lg max-sm:hidden', tint)}>
        {busy && !problem ? <Spinner /> : <Icon aria-hidden className="size-5" />}
      </span>
      <div className="min-w-0 flex-1 text-sm">
        <p className="font-medium wrap-anywhere">{name}</p>
        {problem ? (
          <p role="alert" className="text-danger">
            {problem}
          </p>
        ) : (
          <p className="text-muted">{children}</p>
        )}
      </div>
    </>
  );
}

function StoredFile({ file, url, refusal }: { file: ListedFile; url: string; refusal?: FileRefusal }): ReactNode {
  const t = useText();
  const words = useEnvelopeText();
  const textOf = useRefusalText();
  const size = formatBytes(file.size, useLocale());
  return (
    <FileLine
      name={file.name}
      busy={file.pages === null}
      problem={refusal && textOf(new RequestError(refusal.code, null, refusal.meta ?? {}))}
    >
      {file.pages === null ? t('files.checking') : `${words('pages', { count: file.pages })} · ${size}`}
      {file.converted && <ConvertedFile name={file.name} url={url} replacedFonts={file.converted.replacedFonts} />}
    </FileLine>
  );
}

function UploadRow({ upload: { name, progress, error, dismiss, reopen } }: { upload: Upload }): ReactNode {
  const t = useText();
  const changeText = useChangeText();
  const textOf = useRefusalText();
  const conversionText = useConversionText();
  const row = useRef<HTMLLIElement>(null);
  // Below a few files, the row is off a phone's screen.
  useEffect(() => {
    if (error) row.current?.scrollIntoView({ block: 'center' });
  }, [error]);
  function problemOf(refusal: RequestError): string {
    const { code, meta } = refusal;
    const cause = meta.picture ? String(meta.cause ?? code) : '';
    return isWorded(useConversionText.messages.en.refused, cause)
      ? conversionText(`refused.${cause}`, meta)
      : textOf(refusal);
  }
  const sending = progress === null ? t('files.queued') : `${t('files.uploading')} ${Math.round(100 * progress)}%`;
  const label = error ? t('files.dismiss', { name }) : changeText('cancel', { name });
  return (
    <li ref={row} className={classes(ROW, 'sm:pl-8')}>
      <FileLine name={name} busy problem={error && problemOf(error)}>
        {progress === 1 ? t('files.checking') : sending}
      </FileLine>
      {error && reopen && (
        <Button variant="secondary" size="sm" className="shrink-0" onClick={reopen}>
          {conversionText('pictures.reopen')}
        </Button>
      )}
      {/* Once it is all sent, the server goes on with it whatever the browser does. */}
      {(error || progress !== 1) && <IconButton icon={X} label={label} className="-mr-2.5" onClick={dismiss} />}
    </li>
  );
}
