import { useEffect, useState } from 'react';
import { SECOND } from '../../../src/domain/time';
import { useLocale } from '../../ui/i18n';
import { api } from '../api';
import { useLink } from '../link';

// A refusal comes at once, a provider's report a little later, and the end of an outage at any time in the code's life.
const CHECKS_IN_SECONDS = [2, 5, 10, 20, 40, 80, 160, 320];

type Trouble = 'failed' | 'blocked' | 'delayed' | undefined;

function troubleOf(signer: { code_failed?: true; code_blocked?: true; code_delayed?: true }): Trouble {
  if (signer.code_failed) return signer.code_blocked ? 'blocked' : 'failed';
  return signer.code_delayed && 'delayed';
}

/** What keeps the latest code from arriving. The checks change nothing else on screen. */
export function useCodeTrouble(): Trouble {
  const locale = useLocale();
  const { signer } = useLink().signing;
  const [sentAt, known] = [signer.code_sent_at, troubleOf(signer)];
  const isFinal = Boolean(signer.code_failed);
  const [seen, setSeen] = useState<{ sentAt: string; trouble: Trouble }>();
  useEffect(() => {
    if (!sentAt || isFinal) return;
    const check = async (): Promise<void> => {
      const read = await api.read(locale).catch(() => null);
      if (read?.signer.code_sent_at) setSeen({ sentAt, trouble: troubleOf(read.signer) });
    };
    const timers = CHECKS_IN_SECONDS.map((seconds) => setTimeout(check, seconds * SECOND));
    return () => timers.forEach(clearTimeout);
  }, [sentAt, isFinal, locale]);
  return !isFinal && seen?.sentAt === sentAt ? seen.trouble : known;
}
