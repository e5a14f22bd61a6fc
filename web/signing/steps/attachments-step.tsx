import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button';
import { FieldError } from '../../ui/fields';
import { AttachmentList } from '../attachment-list';
import { useLink } from '../link';
import { useSigningText } from '../messages';
import { isOwed, type Task } from '../tasks';
import { useWork } from '../work';
import { Step } from './step';

export function AttachmentsStep({ task }: { task: Task }): ReactNode {
  const t = useSigningText();
  const { attachments } = useLink().signing;
  const { settle } = useWork();
  const [tried, setTried] = useState(false);
  const owed = attachments.filter(isOwed).map(({ label }) => label);
  return (
    <Step
      title={t('attachments.title')}
      description={t('attachments.about')}
      onSubmit={() => (owed.length > 0 ? setTried(true) : settle(task))}
      actions={
        <Button type="submit" size="lg">
          {t('next.continue')}
        </Button>
      }
    >
      <AttachmentList attachments={attachments} />
      {tried && owed.length > 0 && <FieldError>{t('attachments.owed', { labels: owed.join(', ') })}</FieldError>}
    </Step>
  );
}
