import { type ReactNode, useEffect } from 'react';
import { SECOND } from '../../../../src/domain/time';
import { Alert } from '../../../ui/alert';
import { useLocale } from '../../../ui/i18n';
import { useLink } from '../../link';
import { useElsewhereText } from './messages';

const ASK_EVERY_MS = 10 * SECOND;

/** The signer is away for minutes, in which others may take the turn or sign. */
export function useFreshStanding(): void {
  const { signing, refresh } = useLink();
  const isTurnHeld = Boolean(signing.external?.turn_ends_at ?? signing.external?.others_turn_ends_at);
  useEffect(() => {
    const ask = (): void => void (document.hidden || refresh());
    const timer = isTurnHeld ? setInterval(ask, ASK_EVERY_MS) : undefined;
    document.addEventListener('visibilitychange', ask);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', ask);
    };
  }, [refresh, isTurnHeld]);
}

function useClockTime(instant: string | null | undefined): string | null {
  const locale = useLocale();
  return instant ? new Date(instant).toLocaleTimeString(locale, { hour: 'numeric', minute: '2-digit' }) : null;
}

export function OthersTurn(): ReactNode {
  const t = useElsewhereText();
  const time = useClockTime(useLink().signing.external?.others_turn_ends_at);
  if (!time) return null;
  return (
    <Alert tone="warning" outcome title={t('turn.others')}>
      {t('turn.wait', { time })}
    </Alert>
  );
}

export function OwnTurn(): ReactNode {
  const t = useElsewhereText();
  const { external, envelope } = useLink().signing;
  const time = useClockTime(external?.turn_ends_at);
  if (!time || envelope.parties.filter(({ signed }) => !signed).length < 2) return null;
  return <p className="text-sm text-muted">{t('turn.own', { time })}</p>;
}
