import { type ReactNode, useEffect, useState } from 'react';
import { buttonClasses } from '../ui/button';
import type { Signing } from './api';
import { useSigningText } from './messages';

const PAUSE_MS = 3000;

/** Tells the page that frames this one, once `happened`. Only a listed origin is ever addressed. */
export function useAnnouncement(happened: unknown, type: string, code?: string): void {
  const due = Boolean(happened);
  useEffect(() => {
    if (!due || parent === window) return;
    const listed = document.querySelector<HTMLMetaElement>('[name=embed-origins]')?.content.split(' ') ?? [];
    // Where the browser names the parent, the others are skipped, since each would log an error.
    const known = location.ancestorOrigins?.[0];
    for (const origin of listed.includes(known ?? '') ? [known as string] : listed) {
      parent.postMessage({ source: 'chancela', type, ...(code && { code }) }, origin);
    }
  }, [due, type, code]);
}

/** The way back to the sender's site. Only someone who has just acted is taken there unasked. */
export function Onward({ signing }: { signing: Signing | null }): ReactNode {
  const t = useSigningText();
  const url = signing?.redirect_url;
  const [justActed] = useState(signing?.can.sign);
  useEffect(() => {
    const timer = url && justActed ? setTimeout(() => location.assign(url), PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [url, justActed]);
  return (
    url && (
      <a href={url} className={buttonClasses({ size: 'lg', className: 'mt-6 w-full' })}>
        {t(justActed ? 'returning' : 'onward', { site: new URL(url).host })}
      </a>
    )
  );
}
