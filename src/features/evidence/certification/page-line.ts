import type { Locale } from '../../../domain/envelopes/envelope.js';
import type { CertificationInput } from '../../../pdf/index.js';
import type { Evidence } from './evidence-schema.js';

const WORDS: Record<Locale, { signed: string; pageLabel: string }> = {
  'pt-BR': { signed: 'Assinado eletronicamente · código de verificação', pageLabel: 'página {page} de {pages}' },
  en: { signed: 'Signed electronically · verification code', pageLabel: 'page {page} of {pages}' },
};

/** What ties each page of the contract to its sheet, on paper too. */
export function pageLineOf({ envelope }: Evidence, locale: Locale, publicUrl: string): CertificationInput['pageLine'] {
  const { signed, pageLabel } = WORDS[locale];
  return { text: `${signed} ${envelope.verification_code} · ${publicUrl}/verify · `, pageLabel };
}
