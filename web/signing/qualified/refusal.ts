import type { RequestError } from '../../ui/request';
import { isWorded } from '../../ui/text';
import { type Explain, useExplain } from '../refusal';
import type { CertificateRefusal } from '../ways-on';
import { useCertificateText } from './messages';

const WORDS = useCertificateText.messages.en.errors satisfies Record<CertificateRefusal, string>;

/** After any other refusal, the signer tries again with the same one. */
export function needsAnotherCertificate({ code }: RequestError): boolean {
  return /^certificate_|^cloud_certificate_missing$|^signature_mismatch$/.test(code);
}

export function useCertificateExplain(): Explain {
  const t = useCertificateText();
  const explain = useExplain();
  return (refusal) => {
    const count = Math.ceil(Number(refusal.meta.retry_after_seconds ?? 0) / 60);
    return isWorded(WORDS, refusal.code) ? t(`errors.${refusal.code}`, { count }) : explain(refusal);
  };
}
