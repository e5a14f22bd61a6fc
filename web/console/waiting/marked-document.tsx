import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useCallback, useEffect, useEffectEvent, useState } from 'react';
import { EarlierCard } from '../../ui/earlier/earlier-list';
import { EarlierMarks } from '../../ui/earlier/earlier-marks';
import { type PdfStatus, PdfViewer } from '../../ui/pdf/pdf-viewer';
import type { PageSize } from '../../ui/pdf/use-pdf';
import { asRequestError } from '../../ui/request';
import { api, apiUrl } from '../kit/api';
import { RefusalAlert } from '../kit/refusal';

interface MarkedDocumentProps {
  /** The member's place as a signer. Give it as the key too. */
  id: string;
  /** With the ids of the earlier signers whose marks and answers are on screen. */
  onSeen: (signerIds: string[]) => void;
}

/** A document that waits for the member, with what earlier signers left on it. */
export function MarkedDocument({ id, onSeen }: MarkedDocumentProps): ReactNode {
  const [status, setStatus] = useState<PdfStatus>('opening');
  // Read once for each opening, since a mark that came later could land on a page that was already read.
  const marks = useQuery({
    queryKey: ['earlier marks', id],
    queryFn: () => api('GET /waiting/:id/marks', { params: { id } }),
    staleTime: 'static',
    gcTime: 0,
  });
  const signers = marks.data?.signers;
  const report = useEffectEvent(onSeen);
  useEffect(() => {
    if (signers && status !== 'opening') report(signers.map((signer) => signer.id));
  }, [signers, status]);
  useEffect(() => {
    // Signing doesn't depend on it, and reports for itself whatever made this fail.
    if (status === 'shown') api('POST /waiting/:id/view', { params: { id } }).catch(() => {});
  }, [id, status]);
  const overlay = useCallback(
    (page: number, pageSize: PageSize) => signers && <EarlierMarks signers={signers} page={page} pageSize={pageSize} />,
    [signers],
  );
  return (
    <>
      <PdfViewer
        className="h-[58dvh] overflow-hidden rounded-xl border border-line"
        url={apiUrl('GET /waiting/:id/document', { params: { id } })}
        overlay={overlay}
        onStatus={setStatus}
        after={<div className="mx-auto max-w-2xl px-[12px] pt-6">{signers && <EarlierCard signers={signers} />}</div>}
      />
      <RefusalAlert error={marks.error && asRequestError(marks.error)} className="mt-4" />
    </>
  );
}
