import { useNavigate, useParams } from '@tanstack/react-router';
import { FileUp, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../../ui/button';
import { FileButton } from '../../ui/file-button';
import { api } from '../kit/api';
import { ConfirmDialog } from '../kit/dialogs';
import { Page, Section } from '../kit/page';
import { useAction, useApi } from '../kit/queries';
import { Loaded } from '../kit/states';
import { MatchingStep } from './matching-step';
import { useText } from './messages';
import {
  BulkBadge,
  BulkRefusal,
  type BulkSend,
  Halted,
  ProgressBar,
  rowsIn,
  SPREADSHEET_TYPES,
  spreadsheetForm,
} from './parts';
import { ReviewStep } from './review-step';
import { SendingStep } from './sending-step';

export function BulkPage(): ReactNode {
  const { id = '' } = useParams({ strict: false });
  const [pace, setPace] = useState<number | false>(false);
  const reading = useApi('GET /bulk-sends/:id', { params: { id }, refetchInterval: pace });
  const status = reading.data?.status;
  const leaving = Boolean(reading.data?.invitations.queued);
  useEffect(() => setPace(status === 'checking' || status === 'sending' ? 1000 : leaving && 3000), [status, leaving]);
  return (
    <Loaded from={reading}>
      {(bulk) => (bulk.startedAt ? <SendingStep bulk={bulk} /> : <Preparing bulk={bulk} />)}
    </Loaded>
  );
}

function Preparing({ bulk }: { bulk: BulkSend }): ReactNode {
  const t = useText();
  const { id, version, status } = bulk;
  const [rematching, setRematching] = useState<number | null>(null);
  const [discarding, setDiscarding] = useState(false);
  // Counted so that choices made on the old file's columns are dropped with it.
  const [replacements, setReplacements] = useState(0);
  const replace = useAction(
    async (file: File) =>
      api('PUT /bulk-sends/:id/spreadsheet', { params: { id }, version, upload: spreadsheetForm(file) }),
    {
      onDone: () => setReplacements((count) => count + 1),
    },
  );
  const actions = (
    <>
      <Button variant="ghost" icon={Trash2} onClick={() => setDiscarding(true)}>
        {t('discard.action')}
      </Button>
      <FileButton variant="secondary" icon={FileUp} accept={SPREADSHEET_TYPES} busy={replace.busy} onFile={replace.run}>
        {t('replace')}
      </FileButton>
    </>
  );
  const matching = status === 'draft' || rematching === version;
  const [checked, total] = [rowsIn(bulk) - bulk.counts.unchecked, rowsIn(bulk)];
  return (
    <Page
      title={bulk.fileName}
      badge={<BulkBadge status={status} />}
      description={t('fromTemplate', { name: bulk.templateName })}
      back={{ to: '/bulk', label: t('title') }}
      actions={actions}
    >
      <BulkRefusal error={replace.error} />
      <Halted bulk={bulk} />
      {matching && <MatchingStep key={replacements} bulk={bulk} />}
      {!matching && status === 'checking' && (
        <Section title={t('checking.title')} description={t('checking.progress', { checked, total })}>
          <ProgressBar label={t('checking.title')} value={checked} max={total} />
        </Section>
      )}
      {!matching && status === 'checked' && (
        <ReviewStep key={version} bulk={bulk} onBack={() => setRematching(version)} />
      )}
      {discarding && <DiscardDialog id={id} onClose={() => setDiscarding(false)} />}
    </Page>
  );
}

function DiscardDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const t = useText();
  const navigate = useNavigate();
  const discard = useAction(() => api('DELETE /bulk-sends/:id', { params: { id } }), {
    refresh: false,
    onDone: () => navigate({ to: '/bulk', replace: true }),
  });
  return (
    <ConfirmDialog
      danger
      title={t('discard.title')}
      description={t('discard.body')}
      submit={t('discard.action')}
      action={discard}
      onClose={onClose}
    />
  );
}
