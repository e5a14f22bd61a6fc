import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button';
import { FieldError } from '../../ui/fields';
import { AttachmentList } from '../attachment-list';
import { useLink } from '../link';
import { useSigningText } from '../messages';
import { RefusalAlert } from '../refusal';
import { isOwed, type Task } from '../tasks';
import { useWork } from '../work';
import { Step } from './step';

export function AttachmentsStep({ task }: { task: Task }): ReactNode {
  const t = useSigningText();
  const { signing, uploads } = useLink();
  const { attachments } = signing;
  const { draft, setback, edit, settle } = useWork();
  const [tried, setTried] = useState(false);
  const owed = attachments.filter(isOwed).map(({ label }) => label);
  const sending = Object.values(uploads).some(({ outcome }) => outcome === 'sending');
  // The step is to be done again, so that nobody signs without seeing what became of the file.
  const reopen = (): void => edit({ open: task.id, settled: draft.settled.filter((id) => id !== task.id) });
  return (
    <Step
      title={t('attachments.title')}
      description={t('attachments.about')}
      onSubmit={() => (owed.length > 0 ? setTried(true) : settle(task))}
      actions={
        <Button type="submit" size="lg" busy={sending}>
          {t('next.continue')}
        </Button>
      }
    >
      <RefusalAlert error={owed.length > 0 ? setback : null} />
      <AttachmentList attachments={attachments} onPick={reopen} />
      {tried && !sending && owed.length > 0 && (
        <FieldError>{t('attachments.owed', { labels: owed.join(', ') })}</FieldError>
      )}
    </Step>
  );
}
