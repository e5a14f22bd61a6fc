import { ExternalLink, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { Alert } from '../alert';
import { Button, buttonClasses, IconButton } from '../button';
import { classes } from '../classes';
import { useUiText } from '../messages';
import { Loading } from '../spinner';
import { useElementWidth } from '../use-element-width';
import { PdfPage } from './pdf-page';
import { usePagesInView } from './use-pages-in-view';
import { type PageSize, usePdf } from './use-pdf';
import { MAX_ZOOM, MIN_ZOOM, useZoom } from './use-zoom';

const MAX_FITTED_WIDTH = 860;
const GUTTER = 12;
const ZOOM_STEP = Math.SQRT2;

export type PdfStatus = 'opening' | 'shown' | 'failed';

interface PdfViewerProps {
  url: string;
  /** Must give the viewer a height: it scrolls inside itself. */
  className?: string;
  /** What lies over a page. Place children absolutely, in percentages of the page as it is shown. */
  overlay?: (page: number, size: PageSize) => ReactNode;
  /** Pages whose overlay exists even while they are far off screen, so that it can be focused or scrolled to. */
  pinnedPages?: ReadonlySet<number>;
  /** Scroll with the pages, above and below them, and do not zoom. */
  before?: ReactNode;
  after?: ReactNode;
  /** `shown` once a page has been drawn. */
  onStatus?: (status: PdfStatus) => void;
}

export function PdfViewer(props: PdfViewerProps): ReactNode {
  const [attempt, setAttempt] = useState(0);
  return <Viewer key={`${attempt} ${props.url}`} {...props} onRetry={() => setAttempt(attempt + 1)} />;
}

function Viewer(props: PdfViewerProps & { onRetry: () => void }): ReactNode {
  const { url, className, overlay, pinnedPages, before, after, onStatus, onRetry } = props;
  const t = useUiText();
  const scroller = useRef<HTMLElement>(null);
  const opened = usePdf(url);
  const [drawing, setDrawing] = useState<PdfStatus>('opening');
  const onDrawn = useCallback(() => setDrawing((old) => (old === 'failed' ? old : 'shown')), []);
  const onFailed = useCallback(() => setDrawing('failed'), []);
  // One page that can't be drawn fails the whole viewer: nobody should take a blank page for the document.
  const status = opened === 'failed' ? opened : drawing;
  const pdf = typeof opened === 'object' && status !== 'failed' ? opened : null;
  useEffect(() => onStatus?.(status), [onStatus, status]);

  const pages = pdf?.document.numPages ?? 0;
  const near = usePagesInView(scroller, pages, '100% 0px');
  const [current] = usePagesInView(scroller, pages, '-40% 0px 0px 0px');
  const [zoom, zoomBy] = useZoom(scroller);
  const frameWidth = useElementWidth(scroller);
  const width = Math.round(Math.max(1, Math.min(frameWidth - 2 * GUTTER, MAX_FITTED_WIDTH)) * zoom);

  return (
    <div className={classes('relative isolate min-h-0 min-w-0 bg-sunken', className)}>
      <section
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        aria-label={t('pdf.document')}
        className="absolute inset-0 touch-pan-x touch-pan-y overflow-x-auto overflow-y-scroll overscroll-contain focus-visible:-outline-offset-2"
      >
        <div className="pb-[72px]" style={{ width: Math.max(frameWidth, width + 2 * GUTTER) }}>
          <div className="sticky left-0" style={{ width: frameWidth }}>
            {before}
            {opened === 'opening' && <Loading label={t('pdf.opening')} />}
            {status === 'failed' && <OpenElsewhere url={url} onRetry={onRetry} />}
          </div>
          {pdf && (
            <div className="mx-auto space-y-[12px] pt-[12px] sm:space-y-5 sm:pt-6" style={{ width }}>
              {Array.from({ length: pages }, (_, index) => index + 1).map((number) => (
                <PdfPage
                  key={number}
                  pdf={pdf}
                  number={number}
                  onDrawn={onDrawn}
                  onFailed={onFailed}
                  near={near.includes(number)}
                  // The page before a pinned one too, or its late resizing would push the pinned one away.
                  measured={Boolean(pinnedPages?.has(number) || pinnedPages?.has(number + 1))}
                  overlay={near.includes(number) || pinnedPages?.has(number) ? overlay : undefined}
                  width={near.includes(number) ? width : 0}
                />
              ))}
            </div>
          )}
          <div className="sticky left-0" style={{ width: frameWidth }}>
            {after}
          </div>
        </div>
      </section>
      {pdf && current && (
        <div className="absolute right-[12px] bottom-[12px] flex items-center rounded-xl bg-white pl-[12px] shadow-sheet sm:right-7">
          <span aria-hidden className="pr-[4px] text-xs font-medium text-muted tabular-nums">
            {current} / {pages}
          </span>
          <IconButton
            repeatable
            icon={ZoomOut}
            label={t('pdf.zoomOut')}
            disabled={zoom < MIN_ZOOM + 0.01}
            onClick={() => zoomBy(1 / ZOOM_STEP)}
          />
          <IconButton
            repeatable
            icon={ZoomIn}
            label={t('pdf.zoomIn')}
            disabled={zoom > MAX_ZOOM - 0.01}
            onClick={() => zoomBy(ZOOM_STEP)}
          />
        </div>
      )}
    </div>
  );
}

function OpenElsewhere({ url, onRetry }: { url: string; onRetry: () => void }): ReactNode {
  const t = useUiText();
  return (
    <div className="mx-auto max-w-xl p-[12px] sm:py-10">
      <Alert tone="warning" title={t('pdf.failedTitle')}>
        <p>{t('pdf.failedBody')}</p>
        <div className="mt-3 flex flex-wrap gap-2">
          <a href={url} target="_blank" rel="noreferrer" className={buttonClasses({ size: 'sm' })}>
            <ExternalLink aria-hidden className="size-4 shrink-0" />
            {t('pdf.open')}
          </a>
          <Button variant="secondary" size="sm" onClick={onRetry}>
            {t('retry')}
          </Button>
        </div>
      </Alert>
    </div>
  );
}
