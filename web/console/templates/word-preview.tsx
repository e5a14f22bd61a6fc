import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { classes } from '../../ui/classes';
import { type PdfStatus, PdfViewer } from '../../ui/pdf/pdf-viewer';
import type { PageSize } from '../../ui/pdf/use-pdf';
import { FieldOutlines } from '../envelopes/field-face';
import { api, type Body } from '../kit/api';
import { RefusalAlert } from '../kit/refusal';
import { fieldsOf, type Template } from './types';
import { useWordText } from './word-messages';

export type Previewed = Body<'POST /templates/:id/files/:fileId/preview'>;

interface WordPreviewProps {
  template: Template;
  fileId: string;
  body: Previewed;
  margins: (size: PageSize) => ReactNode;
}

const TYPING_PAUSE_MS = 700;

/** The PDF that the server makes of what was typed. While it is behind the form, it says so. */
export function WordPreview({ template, fileId, body, margins }: WordPreviewProps): ReactNode {
  const t = useWordText();
  const { id, version, slots } = template;
  const typed = JSON.stringify(body);
  const [asked, setAsked] = useState(typed);
  const { data, error, isFetching } = useQuery({
    queryKey: ['preview', fileId, version, asked],
    queryFn: () =>
      api('POST /templates/:id/files/:fileId/preview', { params: { id, fileId }, version, body: JSON.parse(asked) }),
    placeholderData: (earlier) => earlier,
    refetchOnWindowFocus: false,
  });
  // One conversion at a time, so that a fast typist does not fill the server's queue.
  useEffect(() => {
    const timer = isFetching ? undefined : setTimeout(() => setAsked(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, isFetching]);

  // Each new PDF opens where the last one was being read.
  const frame = useRef<HTMLDivElement>(null);
  const reading = useRef({ top: 0, shown: false }).current;
  const onStatus = useCallback(
    (status: PdfStatus) => {
      reading.shown = status === 'shown';
      if (reading.shown) frame.current?.querySelector('section')?.scrollTo({ top: reading.top });
    },
    [reading],
  );
  const behind = isFetching || asked !== typed;
  return (
    <div
      ref={frame}
      aria-busy={behind}
      className="relative flex min-h-0 flex-1 flex-col bg-sunken"
      onScrollCapture={({ target }) => {
        if (reading.shown && target instanceof HTMLElement) reading.top = target.scrollTop;
      }}
    >
      <RefusalAlert error={error} className="m-3" />
      {data && (
        <PdfViewer
          className={classes('flex-1', behind && 'opacity-50')}
          url={`data:application/pdf;base64,${data.pdf}`}
          onStatus={onStatus}
          overlay={(page, size) => (
            <>
              {margins(size)}
              <FieldOutlines fields={fieldsOf(data)} signers={slots} page={page} />
            </>
          )}
        />
      )}
      {behind && (
        <p className="absolute top-3 left-1/2 -translate-x-1/2 rounded-full bg-white px-3 py-1 text-sm shadow-sheet">
          {t('updating')}
        </p>
      )}
    </div>
  );
}
