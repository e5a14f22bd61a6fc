import type { ReactNode } from 'react';
import { LanguageSwitch } from '../ui/language-switch';
import { Logo } from '../ui/logo';
import { rememberLocale } from './memory';
import { useSigningText } from './messages';

export function TestStrip(): ReactNode {
  const t = useSigningText();
  return (
    <aside
      aria-label={t('test')}
      className="bg-warning px-[12px] py-[3px] text-center text-xs font-semibold text-white"
    >
      {t('test')}
    </aside>
  );
}

export function Header({ sender, logoUrl }: { sender?: string; logoUrl?: string | null }): ReactNode {
  return (
    <header className="flex shrink-0 flex-wrap items-center justify-between gap-x-[8px] border-b border-line bg-white py-[6px] pr-[8px] pl-[16px] lg:py-[10px] lg:pr-5 lg:pl-7">
      {sender ? (
        <p className="flex min-w-0 flex-1 items-center gap-[10px] font-semibold tracking-tight">
          {logoUrl ? (
            <img src={logoUrl} alt="" className="h-[32px] max-w-[112px] shrink-0 object-contain" />
          ) : (
            <span
              aria-hidden
              className="grid size-[32px] shrink-0 place-items-center rounded-lg bg-accent text-[15px] text-white"
            >
              {[...sender][0]?.toUpperCase()}
            </span>
          )}
          <span className="truncate">{sender}</span>
        </p>
      ) : (
        <Logo />
      )}
      <LanguageSwitch onChange={rememberLocale} />
    </header>
  );
}

export function Colophon(): ReactNode {
  const t = useSigningText();
  return (
    <p className="flex flex-wrap items-center justify-center gap-x-2 text-xs text-muted">
      {t('colophon')} <Logo />
    </p>
  );
}
