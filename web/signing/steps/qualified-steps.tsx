import { lazy, type ReactNode, Suspense } from 'react';
import { Button } from '../../ui/button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { useUiText } from '../../ui/messages';
import { Loading } from '../../ui/spinner';
import { useSigningText } from '../messages';
import { useRefusalText } from '../refusal-messages';
import type { Task } from '../tasks';
import { useWork } from '../work';

/** Few signers need these steps, so their code and their wording are fetched only by those who do. */
const Steps = lazy(() => import('../qualified/steps').catch(() => ({ default: NotLoaded })));

function NotLoaded({ task }: { task: Task }): ReactNode {
  const t = useSigningText();
  const refusal = useRefusalText();
  const ui = useUiText();
  const { close } = useWork();
  return (
    <Dialog aside title={t(`tasks.${task.kind}`)} description={refusal('errors.network')} onClose={close}>
      <DialogActions>
        {/* Browsers remember a failed import until the page is loaded again. */}
        <Button size="lg" onClick={() => location.reload()}>
          {ui('retry')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

export function QualifiedStep({ task }: { task: Task }): ReactNode {
  const t = useSigningText();
  const { close } = useWork();
  const waiting = (
    <Dialog aside title={t(`tasks.${task.kind}`)} onClose={close}>
      <Loading />
    </Dialog>
  );
  return (
    <Suspense fallback={waiting}>
      <Steps task={task} />
    </Suspense>
  );
}
