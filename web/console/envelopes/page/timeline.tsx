import { type ReactNode, useState } from 'react';
import { reachText } from '../../../../src/domain/envelopes/channels';
import { namesInTrail } from '../../../../src/domain/envelopes/trail-names';
import { classes } from '../../../ui/classes';
import type { Answer } from '../../kit/api';
import { Section } from '../../kit/page';
import { useApi } from '../../kit/queries';
import { Loaded } from '../../kit/states';
import { useTimes } from '../../kit/times';
import type { Envelope } from '../types';
import { useTrailText } from './trail-messages';

type Entry = Answer<'GET /envelopes/:id/trail'>['entries'][number];
type Part = keyof typeof useTrailText.messages.en.part;

const FIRST_SHOWN = 6;

function dotOf(type: Entry['type']): string {
  if (/signed|completed|certified|verified/.test(type)) return 'border-success bg-success';
  if (/declined|canceled|expired|failed|locked|rejected/.test(type)) return 'border-danger bg-danger';
  return type === 'envelope_sent' ? 'border-info bg-info' : 'border-line-strong bg-white';
}

/** Newest first. */
export function Timeline({ envelope, pace }: { envelope: Envelope; pace: number | false }): ReactNode {
  const t = useTrailText();
  const [whole, setWhole] = useState(false);
  const trail = useApi('GET /envelopes/:id/trail', { params: { id: envelope.id }, refetchInterval: pace });
  return (
    <Section title={t('title')}>
      <Loaded from={trail}>
        {({ entries }) => {
          const names = namesInTrail(entries, envelope.signers);
          return (
            <>
              <ol>
                {entries
                  .slice(whole ? 0 : -FIRST_SHOWN)
                  .reverse()
                  .map((entry) => (
                    <Item key={entry.seq} entry={entry} name={names.get(entry.seq)} />
                  ))}
              </ol>
              {!whole && entries.length > FIRST_SHOWN && (
                <button type="button" className="link mt-3 min-h-6 text-sm" onClick={() => setWhole(true)}>
                  {t('all', { count: entries.length })}
                </button>
              )}
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}

function Item({ entry, name }: { entry: Entry; name: string | undefined }): ReactNode {
  const t = useTrailText();
  const times = useTimes();
  const { type, data, actor } = entry;
  const values = { ...data, name: name ?? t('someone'), date: 'expires_at' in data && times.date(data.expires_at) };
  const by = actor.name && actor.type !== 'signer' && t('by', { name: actor.name });
  const automatic = type === 'signer_reminded' && actor.type === 'system' && t('automatic');
  const byObserver = 'kind' in data && data.kind === 'observer_copy' && t('byObserver');
  const address =
    'address' in data && t(data.address_unverified ? 'unverifiedAddress' : 'address', { address: data.address });
  const batch = 'batch' in data && t('batch', { count: data.batch?.size, email: data.login?.email });
  const detail = batch || detailOf(entry, t);
  return (
    <li className="relative pb-4 pl-6 text-sm before:absolute before:top-4 before:-bottom-1 before:left-[4.5px] before:w-px before:bg-line last:pb-0 last:before:hidden">
      <span
        aria-hidden
        className={classes('absolute top-[5px] left-0 size-2.5 rounded-full border-[1.5px]', dotOf(type))}
      />
      <p className="font-medium">
        {t('channel' in data && data.channel === 'none' ? 'linkToDeliver' : `event.${type}`, values)}
      </p>
      {detail && <p className="text-muted">{detail}</p>}
      <p className="mt-0.5 text-xs text-muted">
        {[times.dateTime(entry.at), by, automatic, byObserver, address].filter(Boolean).join(' · ')}
      </p>
    </li>
  );
}

function detailOf({ data }: Entry, t: ReturnType<typeof useTrailText>): string | null {
  const nameOf = (part: string): string => t(`part.${part as Part}`);
  if ('changed' in data) return data.changed.map(nameOf).join(', ');
  if ('corrections' in data) {
    return data.corrections
      .map(({ field, from, to }) =>
        from && to && field !== 'notification_channel' ? `${from} → ${to}` : nameOf(field),
      )
      .join(', ');
  }
  if ('level_reason' in data) return t('codeInOutbox');
  if ('reason' in data) return data.reason && `“${data.reason}”`;
  return 'email' in data && data.channel !== 'none' ? reachText({ ...data, email: data.email }) : null;
}
