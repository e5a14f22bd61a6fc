import { TextField } from '../../ui/fields';
import type { Envelope } from '../envelopes/types';
import { useDayOf } from '../envelopes/wording';
import { api } from '../kit/api';
import type { DetailsForm } from './details-step';
import { useText } from './messages';

export function useEnvelopeDetails(): DetailsForm<Envelope, 'title' | 'day'> {
  const t = useText();
  const dayOf = useDayOf();
  const storedDay = (envelope?: Envelope): string => (envelope?.expiresAt ? dayOf(envelope.expiresAt) : '');
  return {
    heading: t('details.heading'),
    intro: t('details.intro'),
    read: (envelope) => ({ title: envelope?.title ?? '', day: storedDay(envelope) }),
    send({ title, day }, common, base) {
      // A deadline whose day was not touched is left out, so that it keeps its hour.
      const body = { ...common, title, expiresAt: day === storedDay(base) ? undefined : day || null };
      if (!base) return api('POST /envelopes', { body });
      return api('PUT /envelopes/:id/details', { params: { id: base.id }, version: base.version, body });
    },
    naming: (bind, isNew) => (
      <TextField
        autoFocus={isNew}
        autoComplete="off"
        label={t('details.title')}
        placeholder={t('details.titleExample')}
        {...bind('title')}
      />
    ),
    deadline: (bind, hint) => (
      <TextField
        type="date"
        min={dayOf(Date.now())}
        label={t('details.deadline')}
        hint={hint}
        {...bind('day', 'expires_at')}
      />
    ),
  };
}
