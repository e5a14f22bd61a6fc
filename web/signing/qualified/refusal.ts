import { isWorded } from '../../ui/text';
import { type Explain, useExplain } from '../refusal';
import { useCertificateText } from './messages';

export function useCertificateExplain(): Explain {
  const t = useCertificateText();
  const explain = useExplain();
  return (refusal) =>
    isWorded(useCertificateText.messages.en.errors, refusal.code) ? t(`errors.${refusal.code}`) : explain(refusal);
}
