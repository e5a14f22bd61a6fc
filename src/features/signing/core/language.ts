import type { Locale, Signer } from '../../../domain/envelopes/envelope.js';
import type { Letterhead } from '../../../domain/envelopes/letterhead.js';

export interface LanguageHints {
  chosenLocale: Locale | null;
  browserLocale: Locale | null;
}

/** The consent text is shown and recorded by this one rule, so that the two cannot differ. */
export function languageFor(hints: LanguageHints, signer: Signer, letterhead: Letterhead): Locale {
  return hints.chosenLocale ?? signer.locale ?? hints.browserLocale ?? letterhead.locale;
}
