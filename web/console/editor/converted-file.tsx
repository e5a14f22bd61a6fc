import { type ReactNode, useState } from 'react';
import { Dialog } from '../../ui/dialog';
import { useLocale } from '../../ui/i18n';
import { PdfViewer } from '../../ui/pdf/pdf-viewer';
import { useConversionText } from './conversion-messages';

interface ConvertedFileProps {
  name: string;
  url: string;
  replacedFonts: string[];
}

/** What a file's row adds when the upload was no PDF: the way to its pages, and the fonts that changed. */
export function ConvertedFile({ name, url, replacedFonts }: ConvertedFileProps): ReactNode {
  const t = useConversionText();
  const [isOpen, setOpen] = useState(false);
  const fonts = new Intl.ListFormat(useLocale()).format(replacedFonts);
  const fontsNote = replacedFonts.length > 0 && t('fonts', { fonts, count: replacedFonts.length });
  return (
    <>
      <span className="block">
        {t('converted')}{' '}
        <button type="button" className="link" aria-label={t('seePagesOf', { name })} onClick={() => setOpen(true)}>
          {t('seePages')}
        </button>
      </span>
      {fontsNote && <span className="block text-warning wrap-anywhere">{fontsNote}</span>}
      {isOpen && (
        <Dialog wide title={name} description={fontsNote || t('check')} onClose={() => setOpen(false)}>
          <PdfViewer url={url} className="h-[68dvh] overflow-hidden rounded-lg" />
        </Dialog>
      )}
    </>
  );
}
