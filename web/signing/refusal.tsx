import type { TFunction } from 'i18next';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { Alert } from '../ui/alert';
import type { RequestError } from '../ui/request';
import { isMarkType } from './entries';

export function explain({ code, param, meta }: RequestError, t: TFunction): string {
  const count = Number(meta.tries_left ?? meta.retry_after_seconds ?? meta.characters_that_fit ?? 0);
  if (meta.held) return t('errors.held');
  if (code === 'too_many_attempts' && meta.retry_after_seconds) {
    return t('errors.codesUsedUp', { count: Math.ceil(count / 3600) });
  }
  if (code === 'identity_mismatch' && param) return t('errors.cpf_mismatch', { count });
  // An invisible one could turn the rest of the sentence around.
  const character = String(meta.character).replace(/\p{C}/u, '\ufffd');
  if (code === 'character_not_printable' && isMarkType(param ?? '')) return t('errors.markNotPrintable', { character });
  return t([`errors.${code}`, 'errors.unavailable'], { count, character });
}

export function RefusalAlert({ error, className }: { error: RequestError | null; className?: string }): ReactNode {
  const { t } = useTranslation();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (error) box.current?.scrollIntoView({ block: 'nearest' });
  }, [error]);
  if (!error) return null;
  return (
    <div ref={box} className={className}>
      <Alert tone="danger">{explain(error, t)}</Alert>
    </div>
  );
}
