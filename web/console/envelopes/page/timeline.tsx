import { type ReactNode, useState } from 'react';
import { narratorOf, TRAIL_WORDING } from '../../../../src/domain/envelopes/trail-wording';
import { classes } from '../../../ui/classes';
import { useLocale } from '../../../ui/i18n';
import type { Answer } from '../../kit/api';
import { Section } from '../../kit/page';
import { useApi } from '../../kit/queries';
import { Loaded } from '../../kit/states';
import { useTimes } from '../../kit/times';
import type { Envelope } from '../types';
import { useTrailText } from './trail-messages';

type Entry = Answer<'GET /envelopes/:id/trail'>['entries'][number];

const FIRST_SHOWN = 6;

function dotOf(type: Entry['type']): string {
  if (/signed|completed|certified|verified/.test(type)) return 'border-success bg-success';
  if (/declined|canceled|expired|failed|locked|rejected/.test(type)) return 'border-danger bg-danger';
  return type === 'envelope_sent' ? 'border-info bg-info' : 'border-line-strong bg-white';
}

/** Newest first. */
export function Timeline({ envelope, pace }: { envelope: Envelope; pace: number | false }): ReactNode {
  const t = useTrailText();
  const words = TRAIL_WORDING[useLocale()];
  const times = useTimes();
  const [whole, setWhole] = useState(false);
  const trail = useApi('GET /envelopes/:id/trail', { params: { id: envelope.id }, refetchInterval: pace });
  return (
    <Section title={t('title')}>
      <Loaded from={trail}>
        {({ entries }) => {
          const narrate = narratorOf(entries, envelope.signers, words, times.dateTime);
          return (
            <>
              <ol>
                {entries
                  .slice(whole ? 0 : -FIRST_SHOWN)
                  .reverse()
                  .map((entry) => (
                    <Item key={entry.seq} entry={entry} told={narrate(entry)} />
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

function Item({ entry, told }: { entry: Entry; told: string }): ReactNode {
  const t = useTrailText();
  const times = useTimes();
  const { type, data, actor } = entry;
  const words = TRAIL_WORDING[useLocale()];
  const [sentence, ...details] = told.split('\n');
  const by = actor.name && actor.type !== 'signer' && t('by', { name: actor.name });
  const automatic = type === 'signer_reminded' && actor.type === 'system' && t('automatic');
  const byObserver = 'kind' in data && data.kind === 'observer_copy' && t('byObserver');
  // The other entries that hold an address give it in their wording.
  const address = type === 'signer_declined' && words.ip(data);
  return (
    <li className="relative pb-4 pl-6 text-sm before:absolute before:top-4 before:-bottom-1 before:left-[4.5px] before:w-px before:bg-line last:pb-0 last:before:hidden">
      <span
        aria-hidden
        className={classes('absolute top-[5px] left-0 size-2.5 rounded-full border-[1.5px]', dotOf(type))}
      />
      <p className="font-medium wrap-anywhere">{sentence}</p>
      {[...details, ...notesOn(entry, words.part, t)].filter(Boolean).map((line) => (
        <p key={line} className="text-muted">
          {line}
        </p>
      ))}
      <p className="mt-0.5 text-xs text-muted">
        {[times.dateTime(entry.at), by, automatic, byObserver, address].filter(Boolean).join(' · ')}
      </p>
    </li>
  );
}

/** What the sheet gives outside its trail, or leaves to the evidence file. */
function notesOn({ data }: Entry, nameOf: (part: string) => string, t: ReturnType<typeof useTrailText>): string[] {
  if ('batch' in data) return [t('batch', { count: data.batch?.size, email: data.login?.email })];
  if ('changed' in data) return [data.changed.map(nameOf).join(', ')];
  if ('corrections' in data) {
    return data.corrections.flatMap(({ field, from, to }) =>
      from && to && field !== 'notification_channel' ? `${from} → ${to}` : [],
    );
  }
  return 'level_reason' in data ? [t('codeInOutbox')] : [];
}
