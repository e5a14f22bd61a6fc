import type { ReactNode } from 'react';
import type { ReturnFault } from '../../../../src/pdf/returned/types';
import { isWorded } from '../../../ui/text';
import { useLink } from '../../link';
import { type Explain, RefusalAlert } from '../../refusal';
import { useAction } from '../../use-action';
import { useSendBack } from '../../use-send-back';
import { useWork } from '../../work';
import { useCertificateExplain } from '../refusal';
import { useElsewhereText } from './messages';

const { faults, errors } = useElsewhereText.messages.en;
const FAULTS = faults satisfies Record<ReturnFault, string>;

/** After any failure the link is read again: the turn may have changed, and a lost answer may hide a signature. */
export function useAttempt(): { busy: boolean; attempt: (work: () => Promise<void>) => void } {
  const { refresh } = useLink();
  const { busy, run } = useAction();
  const sendBack = useSendBack();
  async function reread(error: unknown): Promise<never> {
    await refresh();
    throw error;
  }
  return { busy, attempt: (work) => void run(() => work().catch(reread), sendBack) };
}

export function Setback(): ReactNode {
  const t = useElsewhereText();
  const explainOther = useCertificateExplain();
  const { external } = useLink().signing;
  const { setback } = useWork();
  const explain: Explain = (refusal) => {
    const { code, meta } = refusal;
    const cause = String(meta.cause);
    if (code.startsWith('external_') && isWorded(FAULTS, cause)) return t(`faults.${cause}`, { page: meta.page });
    if (meta.authority === 'gov_br') return t('govBr.notEnough');
    if (code === 'certificate_untrusted' && external?.accepts_gov_br) return t('govBr.untrusted');
    return isWorded(errors, code) ? t(`errors.${code}`) : explainOther(refusal);
  };
  // These two are told by the step itself, for as long as they hold.
  const isTold = setback?.code === 'turn_held' || (setback?.code === 'document_changed' && external?.file !== 'taken');
  return <RefusalAlert error={isTold ? null : setback} explain={explain} />;
}
