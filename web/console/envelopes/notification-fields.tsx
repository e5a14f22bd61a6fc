import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Observer } from '../../../src/domain/envelopes/envelope';
import { LIMITS } from '../../../src/domain/limits';
import { Button, IconButton } from '../../ui/button';
import { Select, TextField } from '../../ui/fields';
import { useFieldError } from '../kit/refusal';
import { useSession } from '../kit/session';
import { useNotificationText } from './notification-messages';

const USUAL_DAYS = [0, 1, 2, 3, 5, 7, 10, 15, 30];

export function useReminderPace(): (days: number) => string {
  const t = useNotificationText();
  return (days) => (days === 0 ? t('off') : t('every', { count: days }));
}

interface ReminderSelectProps {
  value: number | null;
  /** Offers the workspace's default, which is null. */
  withDefault?: boolean;
  hint?: string;
  onChange: (days: number | null) => void;
}

export function ReminderSelect({ value, withDefault, hint, onChange }: ReminderSelectProps): ReactNode {
  const t = useNotificationText();
  const paceOf = useReminderPace();
  const { reminderDays } = useSession().workspace;
  // The API and provisioning take any number of days.
  const offered = [...new Set([...USUAL_DAYS, value ?? 0])].sort((one, other) => one - other);
  return (
    <Select
      label={t('reminders')}
      hint={hint ?? t('remindersHint')}
      value={value ?? ''}
      onChange={({ target }) => onChange(target.value ? Number(target.value) : null)}
    >
      {withDefault && <option value="">{t('byDefault', { pace: paceOf(reminderDays).toLowerCase() })}</option>}
      {offered.map((days) => (
        <option key={days} value={days}>
          {paceOf(days)}
        </option>
      ))}
    </Select>
  );
}

/** Rows left blank are no observers. */
export function filledObservers(observers: Observer[]): Observer[] {
  return observers.filter(({ name, email }) => (name + email).trim() !== '');
}

interface ObserverFieldsProps {
  observers: Observer[];
  /** Of a request that carried the `filledObservers`. */
  error: Error | null;
  onChange: (observers: Observer[]) => void;
}

export function ObserverFields({ observers, error, onChange }: ObserverFieldsProps): ReactNode {
  const t = useNotificationText();
  const errorIn = useFieldError(error);
  const filled = filledObservers(observers);
  const bind = (observer: Observer, index: number, part: keyof Observer): object => ({
    autoComplete: 'off',
    value: observer[part],
    error: errorIn(`observers[${filled.indexOf(observer)}].${part}`),
    onChange: ({ target }: { target: { value: string } }) =>
      onChange(observers.map((one, at) => (at === index ? { ...one, [part]: target.value } : one))),
  });
  return (
    <fieldset>
      <legend className="text-sm font-medium">{t('observers')}</legend>
      <p className="mt-0.5 text-sm text-muted">{t('observersHint')}</p>
      {observers.map((observer, index) => {
        const number = index + 1;
        return (
          <div key={index} className="mt-3 flex gap-2">
            <div className="grid min-w-0 flex-1 grid-cols-1 gap-3 sm:grid-cols-2">
              <TextField
                autoFocus={!filled.includes(observer)}
                label={t('name', { number })}
                {...bind(observer, index, 'name')}
              />
              <TextField type="email" label={t('email', { number })} {...bind(observer, index, 'email')} />
            </div>
            <IconButton
              icon={X}
              label={t('remove', { number })}
              className="mt-7"
              onClick={() => onChange(observers.filter((_, at) => at !== index))}
            />
          </div>
        );
      })}
      {observers.length < LIMITS.observers && (
        <Button
          variant="secondary"
          size="sm"
          icon={Plus}
          className="mt-3"
          onClick={() => onChange([...observers, { name: '', email: '' }])}
        >
          {t('add')}
        </Button>
      )}
    </fieldset>
  );
}
