import type { PDFPageProxy } from 'pdfjs-dist';
import { type CSSProperties, memo, type ReactNode, useEffect, useRef, useState } from 'react';
import { useUiText } from '../messages';
import { type OpenPdf, type PageSize, sizeOf } from './use-pdf';

/** While a pinch goes on the old picture is stretched; it is drawn sharp once the size rests. */
const REDRAW_DELAY_MS = 120;

interface PdfPageProps {
  pdf: OpenPdf;
  number: number;
  /** On screen or close to it. Other pages hold no canvas, which keeps long files light. */
  near: boolean;
  /** Read the page's true size even while it is far away. */
  measured: boolean;
  overlay?: (page: number, size: PageSize) => ReactNode;
  /** Only given to pages that are near, so that zooming leaves the others alone. */
  width: number;
  onDrawn: () => void;
  onFailed: () => void;
}

export const PdfPage = memo(function PdfPage(props: PdfPageProps): ReactNode {
  const { pdf, number, near, measured, overlay, width, onDrawn, onFailed } = props;
  const t = useUiText();
  const [page, setPage] = useState<PDFPageProxy | null>(null);
  const wanted = near || measured;
  useEffect(() => {
    if (wanted) pdf.document.getPage(number).then(setPage, onFailed);
  }, [pdf, number, wanted, onFailed]);

  const size = page ? sizeOf(page) : pdf.firstPageSize;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a page is no fieldset, and hundreds of landmarks would help nobody
    <div
      role="group"
      aria-label={t('pdf.page', { page: number, pages: pdf.document.numPages })}
      data-page={number}
      className="relative bg-white shadow-sheet"
      style={{ paddingTop: `${(100 * size.height) / size.width}%` }}
    >
      {page && near && <PageContent pdf={pdf} page={page} width={width} onDrawn={onDrawn} onFailed={onFailed} />}
      {page && overlay && (
        <div className="pointer-events-none absolute inset-0 isolate *:pointer-events-auto">
          {overlay(number, size)}
        </div>
      )}
    </div>
  );
});

type PageContentProps = Pick<PdfPageProps, 'pdf' | 'width' | 'onDrawn' | 'onFailed'> & { page: PDFPageProxy };

function PageContent({ pdf: { renderer }, page, width, onDrawn, onFailed }: PageContentProps): ReactNode {
  const picture = useRef<HTMLDivElement>(null);
  const text = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const drawing = new AbortController();
    async function draw(): Promise<void> {
      const canvas = await renderer.drawPage(page, width, drawing.signal);
      picture.current?.replaceChildren(canvas);
      onDrawn();
    }
    const delay = picture.current?.hasChildNodes() ? REDRAW_DELAY_MS : 0;
    const timer = setTimeout(() => draw().catch(() => drawing.signal.aborted || onFailed()), delay);
    return () => {
      clearTimeout(timer);
      drawing.abort();
    };
  }, [renderer, page, width, onDrawn, onFailed]);

  useEffect(() => {
    // A page whose text can't be extracted can still be read from its picture.
    renderer.layOutText(page).then((layer) => text.current?.replaceChildren(layer), console.warn);
    return () => void page.cleanup();
  }, [renderer, page]);

  const scale = { '--total-scale-factor': (width / sizeOf(page).width) * page.userUnit } as CSSProperties;
  return (
    <>
      <div ref={picture} aria-hidden className="absolute inset-0 *:size-full" />
      <div ref={text} className="absolute inset-0 overflow-hidden" style={scale} />
    </>
  );
}
