import { type ReactNode, useState } from 'react';
import { Badge } from '../../../ui/badge';
import { Select } from '../../../ui/fields';
import { CopyButton } from '../../kit/secret';
import type { Accounts } from './channel-form';
import { useText } from './messages';

export function Templates({ templates }: Pick<Accounts, 'templates'>): ReactNode {
  const t = useText();
  const [language, setLanguage] = useState('pt-BR');
  return (
    <details className="border-t border-line pt-4 text-sm">
      <summary className="min-h-6 cursor-pointer font-medium text-accent">{t('templates.title')}</summary>
      <p className="mt-2 max-w-3xl text-muted">{t('templates.lead')}</p>
      <Select
        className="my-4 max-w-64"
        label={t('templates.language')}
        value={language}
        onChange={({ target }) => setLanguage(target.value)}
      >
        <option value="pt-BR">Português (pt_BR)</option>
        <option value="en">English (en)</option>
      </Select>
      <ul className="grid gap-3 lg:grid-cols-2">
        {templates
          .filter(({ locale }) => locale === language)
          .map(({ purpose, name, body, button, url, locale }) => (
            <li key={name} className="min-w-0 space-y-2 rounded-xl border border-line p-4">
              <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
                <code className="font-semibold break-all select-all">{name}</code>
                <Badge>{t(purpose === 'code' ? 'templates.authentication' : 'templates.utility')}</Badge>
                <span className="text-muted">{t(`purpose.${purpose}`)}</span>
              </div>
              {purpose === 'code' ? (
                <p>{t('templates.fixed')}</p>
              ) : (
                <div className="flex items-start gap-3">
                  <p lang={locale} className="min-w-0 flex-1">
                    {body}
                  </p>
                  <CopyButton text={body} />
                </div>
              )}
              {url && (
                <p className="text-muted">
                  {t('templates.button', { label: button })}{' '}
                  <code className="block break-all text-ink select-all">{url}</code>
                </p>
              )}
            </li>
          ))}
      </ul>
    </details>
  );
}
