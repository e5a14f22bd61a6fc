import i18next from 'i18next';
import { initReactI18next, useTranslation } from 'react-i18next';
import { fullStop } from '../../src/domain/input/full-stop';

export type Locale = 'pt-BR' | 'en';

/** The first of the browser's languages that we speak, else Portuguese. */
export function browserLocale(): Locale {
  const known = navigator.languages.find((language) => /^(pt|en)\b/i.test(language));
  return known?.toLowerCase().startsWith('en') ? 'en' : 'pt-BR';
}

/** Call once, before rendering. Each file of messages adds itself when it is first used. */
export function setUpI18n(locale: Locale): void {
  i18next.on('languageChanged', (language) => {
    document.documentElement.lang = language;
  });
  void i18next.use(initReactI18next).init({
    lng: locale,
    fallbackLng: false,
    initAsync: false,
    resources: {},
    // React escapes what it renders, and a value such as a name must never be read as a message.
    interpolation: { escapeValue: false, skipOnVariables: true },
  });
  i18next.services.formatter?.add('stop', (value) => fullStop(String(value ?? '')));
}

export function useLocale(): Locale {
  return useTranslation().i18n.language === 'en' ? 'en' : 'pt-BR';
}
