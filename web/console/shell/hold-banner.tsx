import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Alert } from '../../ui/alert';
import { sessionQuery, useSession } from '../kit/session';
import { useTimes } from '../kit/times';
import { useText } from './messages';

/** Above every screen while the installation is held. It keeps asking, so that it goes by itself. */
export function HoldBanner({ backupAt }: { backupAt: string }): ReactNode {
  const t = useText();
  const times = useTimes();
  const { isOwner } = useSession();
  useQuery({ ...sessionQuery, refetchInterval: 10_000 });
  return (
    <Alert
      tone="warning"
      title={t('hold.title', { at: times.dateTime(backupAt) })}
      className="rounded-none! border-x-0 border-t-0 sm:px-8"
    >
      {t(isOwner ? 'hold.owner' : 'hold.member')}
    </Alert>
  );
}
