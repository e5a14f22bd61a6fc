import { ImageIcon } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { totalSize } from '../../../src/domain/envelopes/file-sizes';
import { LIMITS } from '../../../src/domain/limits';
import { Alert } from '../../ui/alert';
import { TextField } from '../../ui/fields';
import { FormDialog } from '../kit/dialogs';
import { useConversionText } from './conversion-messages';
import { reordered } from './draft';
import { OrderButtons } from './order-buttons';
import type { Album } from './uploads';

interface PicturesDialogProps {
  album: Album;
  onChange: (album: Album | null) => void;
  onSend: () => void;
}

/** Names, orders and captions pictures before they are sent as one file. */
export function PicturesDialog({ album, onChange, onSend }: PicturesDialogProps): ReactNode {
  const t = useConversionText();
  const { name, pictures } = album;
  const setPictures = (changed: Album['pictures']): void => onChange({ ...album, pictures: changed });
  const isTooMuch =
    pictures.length > LIMITS.pictures || totalSize(pictures.map(({ file }) => file)) > LIMITS.envelopeBytes;
  return (
    <FormDialog
      wide
      title={t('pictures.title')}
      description={t('pictures.intro')}
      submit={t('pictures.add', { count: pictures.length })}
      disabled={isTooMuch || pictures.length === 0}
      action={{ run: onSend, busy: false, error: null, reset() {} }}
      unsaved={pictures.some(({ caption }) => caption)}
      onClose={() => onChange(null)}
    >
      <TextField
        label={t('pictures.name')}
        maxLength={LIMITS.nameLength}
        value={name}
        onChange={({ target }) => onChange({ ...album, name: target.value })}
      />
      <ol aria-label={t('pictures.list')} className="divide-y divide-line">
        {pictures.map((picture, index) => (
          <li key={picture.key} className="flex flex-wrap items-end justify-end gap-3 py-3">
            <Thumbnail file={picture.file} />
            <TextField
              optional
              className="min-w-0 flex-1 basis-44 wrap-anywhere"
              label={t('pictures.caption', { name: picture.file.name })}
              maxLength={LIMITS.captionLength}
              value={picture.caption}
              // Enter after one caption must not send the rest without theirs.
              onKeyDown={(event) => {
                if (event.key !== 'Enter') return;
                const next = event.currentTarget.closest('li')?.nextElementSibling?.querySelector('input');
                if (next) event.preventDefault();
                next?.focus();
              }}
              onChange={({ target }) =>
                setPictures(pictures.map((one) => (one === picture ? { ...one, caption: target.value } : one)))
              }
            />
            <OrderButtons
              index={index}
              name={picture.file.name}
              count={pictures.length}
              onMove={(to) => setPictures(reordered(pictures, index, to))}
              onRemove={() => setPictures(pictures.filter((one) => one !== picture))}
            />
          </li>
        ))}
      </ol>
      {isTooMuch && <Alert tone="warning">{t('pictures.tooMany', { most: LIMITS.pictures })}</Alert>}
    </FormDialog>
  );
}

/** Most browsers cannot show HEIC, which gets an icon. */
function Thumbnail({ file }: { file: File }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(file);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [file]);
  return (
    <span className="grid size-18 shrink-0 place-items-center overflow-hidden rounded-lg bg-sunken text-muted">
      {url ? (
        <img
          src={url}
          alt=""
          loading="lazy"
          decoding="async"
          className="size-18 object-contain"
          onError={() => setUrl(undefined)}
        />
      ) : (
        <ImageIcon aria-hidden className="size-6" />
      )}
    </span>
  );
}
