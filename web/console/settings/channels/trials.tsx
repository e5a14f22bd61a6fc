import type { ReactNode } from 'react';
import { Badge } from '../../../ui/badge';
import { useTimes } from '../../kit/times';
import { useTroubleText } from '../../kit/troubles';
import type { Accounts } from './channel-form';
import { useText } from './messages';

type Trial = NonNullable<Accounts['sms']>['trials'][number];

const TONES = { accepted: undefined, delivered: 'success', failed: 'danger' } as const;

/** The latest test messages, with what the provider has reported of each. */
export function Trials({ trials }: { trials: Trial[] }): ReactNode {
  const t = useText();
  const times = useTimes();
  const troubleText = useTroubleText();
  if (trials.length === 0) return null;
  return (
    <div className="mt-6 text-sm">
      <h3 className="font-semibold">{t('trial.latest')}</h3>
      <ul className="mt-2 space-y-3">
        {trials.map(({ id, purpose, maskedPhone, status, reply, createdAt }) => (
          <li key={id}>
            <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
              <Badge tone={TONES[status]}>{t(`trial.status.${status}`)}</Badge>
              {t(`purpose.${purpose}`)}
              <span className="text-muted">{`${maskedPhone} · ${times.dateTime(createdAt)}`}</span>
            </p>
            {reply && <p className="mt-1 text-danger wrap-anywhere">{troubleText(reply)}</p>}
          </li>
        ))}
      </ul>
    </div>
  );
}
