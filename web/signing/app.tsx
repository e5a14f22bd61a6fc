import { type ReactNode, useEffect } from 'react';
import { RequestError } from '../ui/request';
import { Loading } from '../ui/spinner';
import { useAnnouncement } from './embedding';
import { DeadEnd, LoadFailure } from './ends/dead-end';
import { ReceiptPage } from './ends/receipt-page';
import { LinkContext, useLinkState } from './link';
import { forgetEntries } from './memory';
import { SigningScreen } from './signing-screen';
import { leaveSteps } from './step-history';
import { isDeadEnd } from './ways-on';

export function App(): ReactNode {
  const { signing, failure, ...actions } = useLinkState();
  const over = Boolean(signing?.receipt) || (failure !== null && isDeadEnd(failure));
  useEffect(() => {
    if (!over) return;
    forgetEntries();
    leaveSteps();
  }, [over]);
  const declined = failure?.meta.by_you;
  const ending =
    signing?.signer.locked || failure?.meta.locked ? 'locked' : failure && isDeadEnd(failure) && failure.code;
  useAnnouncement(signing, 'ready');
  useAnnouncement(signing?.receipt, 'signed');
  useAnnouncement(declined, 'declined');
  useAnnouncement(ending && !declined, 'unavailable', ending || undefined);

  if (failure && isDeadEnd(failure)) return <DeadEnd refusal={failure} signing={signing} />;
  if (!signing) return failure ? <LoadFailure error={failure} onRetry={actions.refresh} /> : <Opening />;
  if (signing.signer.locked && !signing.receipt) {
    return <DeadEnd refusal={new RequestError('locked')} signing={signing} />;
  }
  return (
    <LinkContext value={{ signing, ...actions }}>
      {signing.receipt ? <ReceiptPage receipt={signing.receipt} /> : <SigningScreen />}
    </LinkContext>
  );
}

function Opening(): ReactNode {
  return (
    <main className="pt-8">
      <Loading />
    </main>
  );
}
