import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Alert } from '../../ui/alert';
import { sessionQuery, useSession } from '../kit/session';
import { defineMessages } from '../kit/text';
import { useTimes } from '../kit/times';

const useText = defineMessages(
  'hold',
  {
    title: 'Em pausa: os dados foram restaurados do backup de {{at}}',
    owner:
      'Nada é enviado, e os links e as APIs não funcionam. O que foi feito depois desse momento se perdeu: cancele envelopes, corrija signatários, prorrogue prazos, revogue chaves e remova usuários de novo, se for o caso. Depois, peça a quem administra o servidor para rodar “chancela resume”.',
    member: 'Até que quem administra o servidor retome a operação, só o titular da empresa pode usar o Chancela.',
  },
  {
    title: 'On hold: the data was restored from the backup of {{at}}',
    owner:
      'Nothing is sent, and links and APIs do not work. What was done after that moment is lost: cancel envelopes, correct signers, extend deadlines, revoke keys and remove members again where needed. Then ask the server’s operator to run “chancela resume”.',
    member: 'Until the server’s operator resumes it, only the workspace’s owner can use Chancela.',
  },
);

/** Above every screen while the installation is held. It keeps asking, so that it goes by itself. */
export function HoldBanner({ backupAt }: { backupAt: string }): ReactNode {
  const t = useText();
  const times = useTimes();
  const { isOwner } = useSession();
  useQuery({ ...sessionQuery, refetchInterval: 10_000 });
  return (
    <Alert
      tone="warning"
      title={t('title', { at: times.dateTime(backupAt) })}
      className="rounded-none border-x-0 border-t-0 sm:px-8"
    >
      {t(isOwner ? 'owner' : 'member')}
    </Alert>
  );
}
