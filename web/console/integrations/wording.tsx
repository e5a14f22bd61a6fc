import type { ReactNode } from 'react';
import type { Answer } from '../kit/api';
import { useTimes } from '../kit/times';
import { useEventText } from './event-messages';
import { useIntegrationText } from './messages';

export type Choices = Answer<'GET /integration-choices'>;
export type WebhookEvent = Choices['events'][keyof Choices['events']][number];

export function useEventName(): (event: string) => string {
  const t = useEventText();
  return (event) => t(event as WebhookEvent);
}

export function LastUse({ at }: { at: string | null }): ReactNode {
  const t = useIntegrationText();
  const times = useTimes();
  if (!at) return <span className="text-muted">{t('neverUsed')}</span>;
  return (
    <time dateTime={at} title={times.exact(at)}>
      {times.relative(at)}
    </time>
  );
}

/** A filter's options for keys or applications, those that were revoked or deleted too. */
export function CredentialOptions({ among = [] }: { among?: Choices['keys'] }): ReactNode {
  const t = useIntegrationText();
  return among.map(({ id, name, endedAt }) => (
    <option key={id} value={id}>
      {endedAt ? t('ended', { name }) : name}
    </option>
  ));
}

export function toggled<Item>(list: readonly Item[], item: Item, on: boolean): Item[] {
  return on ? [...list, item] : list.filter((other) => other !== item);
}
