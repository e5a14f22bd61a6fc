import type { ReactNode } from 'react';
import { readTrouble } from '../../../../src/domain/troubles';
import type { Answer } from '../../kit/api';
import { Disclosure } from '../../kit/disclosure';
import { useTroubleText } from '../../kit/troubles';
import { useText } from './messages';

type Notice = Answer<'GET /notices'>['items'][number];

const REASONS = ['damaged', 'outage', 'crash'] as const;
/** How an authority's failure is written: its host, and then what went wrong. */
const AT_AUTHORITY = /^(\S+): (.+?)(?:; |$)/s;

/** Why it happened, in the reader's language. An error's own English is folded away, for the operator. */
export function Cause({ notice: { kind, details } }: { notice: Notice }): ReactNode {
  const t = useText();
  const troubleText = useTroubleText();
  const cause = String(details.last_error ?? details.cause ?? '');
  if (!cause) return null;

  function ofAuthority(): string {
    const [, host, trouble = ''] = cause.match(AT_AUTHORITY) ?? [];
    if (!host) return t('reasons.authority');
    return readTrouble(trouble) ? `${host}: ${troubleText(trouble)}` : t('reasons.authorityAt', { host });
  }

  const summary =
    (kind === 'timestamp_unavailable' && ofAuthority()) ||
    (kind === 'certification_failed' && t(`reasons.${REASONS.find((one) => one === details.reason) ?? 'fault'}`));
  return (
    <>
      <p className="rounded-lg bg-paper px-3 py-2">
        <span className="text-muted">{t('cause')}:</span> {summary || troubleText(cause)}
      </p>
      {summary && (
        <Disclosure summary={t('technical')} needed={false}>
          <code lang="en" className="wrap-anywhere">
            {cause}
          </code>
        </Disclosure>
      )}
    </>
  );
}
