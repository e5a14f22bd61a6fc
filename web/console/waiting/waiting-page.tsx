import { CircleCheck, PenLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Alert } from '../../ui/alert';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Checkbox } from '../../ui/fields';
import { RequestError } from '../../ui/request';
import { useEnvelopeText } from '../envelopes/messages';
import { useNames } from '../envelopes/wording';
import { pageOf, useFilters } from '../kit/filters';
import { Page } from '../kit/page';
import { useApi } from '../kit/queries';
import { RefusalAlert, useRefusalText } from '../kit/refusal';
import { useSession } from '../kit/session';
import { EmptyState, Loaded } from '../kit/states';
import { Pager } from '../kit/table';
import { useTimes } from '../kit/times';
import { BatchDialog } from './batch-dialog';
import { useText } from './messages';
import { Reader } from './reader';
import type { BatchOutcome, Waiting, WaitingList } from './types';
import { useSigningPage } from './use-signing-page';
import { VerifyAddress } from './verify-address';

const WHILE_MAILING_MS = 2000;

export function WaitingPage(): ReactNode {
  const t = useText();
  const [filters] = useFilters();
  const waiting = useApi('GET /waiting', {
    query: { page: pageOf(filters) },
    refetchInterval: ({ state }) => state.data?.codeMail?.status === 'queued' && WHILE_MAILING_MS,
  });
  return (
    <Page narrow title={t('title')} description={t('description', useSession().user)}>
      <Loaded from={waiting}>
        {({ list, codeMail }) => (list ? <Desk {...list} /> : <VerifyAddress mail={codeMail} />)}
      </Loaded>
    </Page>
  );
}

function Desk({ items, ...paging }: WaitingList): ReactNode {
  const t = useText();
  const profile = useApi('GET /profile');
  const [chosenIds, setChosenIds] = useState<string[]>([]);
  const [readId, setReadId] = useState<string | null>(null);
  const [seen, setSeen] = useState<Record<string, string[]>>({});
  const [batch, setBatch] = useState<Waiting[] | null>(null);
  const [outcome, setOutcome] = useState<BatchOutcome | null>(null);
  const signable = items.filter(({ obstacle }) => !obstacle);
  const chosen = signable.filter(({ id }) => chosenIds.includes(id));
  const read = items.find(({ id }) => id === readId);
  const choice = (item: Waiting): Choice => ({
    item,
    chosen: chosen.includes(item),
    onChoose: (wanted) => setChosenIds([...chosenIds.filter((id) => id !== item.id), ...(wanted ? [item.id] : [])]),
  });
  function startBatch(): void {
    setOutcome(null);
    setBatch(chosen);
  }
  function afterSigning(result: BatchOutcome): void {
    setOutcome(result);
    setChosenIds([]);
    setBatch(null);
  }
  return (
    <>
      {outcome && outcome.refused.length > 0 && <NotSigned {...outcome} />}
      <div className="card">
        {items.length === 0 && (
          <EmptyState icon={CircleCheck} title={t('empty.title')}>
            {t('empty.body')}
          </EmptyState>
        )}
        {signable.length > 0 && (
          <Checkbox
            className="border-b border-line px-4 py-3.5 text-sm/6 font-medium sm:px-5"
            label={t('all', { count: signable.length })}
            checked={chosen.length === signable.length}
            onChange={({ target }) => setChosenIds(target.checked ? signable.map(({ id }) => id) : [])}
          />
        )}
        <ul className="divide-y divide-line">
          {items.map((item) => (
            <Item key={item.id} {...choice(item)} onRead={() => setReadId(item.id)} />
          ))}
        </ul>
        <Pager {...paging} />
      </div>
      {chosen.length > 0 && (
        <div className="sticky bottom-3 flex justify-end rounded-2xl bg-white p-3 shadow-raised">
          <Button icon={PenLine} className="max-sm:w-full" onClick={startBatch}>
            {t('sign', { count: chosen.length })}
          </Button>
        </div>
      )}
      {read && (
        <Reader
          items={items}
          {...choice(read)}
          onSeen={(ids) => setSeen({ ...seen, [read.id]: ids })}
          onShow={setReadId}
        />
      )}
      {batch && (
        <Loaded from={profile}>
          {(mine) => (
            <BatchDialog
              items={batch}
              seen={seen}
              profile={mine}
              onSigned={afterSigning}
              onClose={() => setBatch(null)}
            />
          )}
        </Loaded>
      )}
    </>
  );
}

interface Choice {
  item: Waiting;
  chosen: boolean;
  onChoose: (chosen: boolean) => void;
}

function Item({ item, chosen, onChoose, onRead }: Choice & { onRead: () => void }): ReactNode {
  const t = useText();
  const words = useEnvelopeText();
  const times = useTimes();
  const names = useNames(2);
  const page = useSigningPage(item.id);
  const { title, role, pages, expiresAt, otherSigners, addressedTo, obstacle } = item;
  const notes = [
    role,
    otherSigners.length > 0 && t('with', { names: names(otherSigners.map((name) => ({ name }))) }),
    words('pages', { count: pages }),
    expiresAt && t('due', { date: times.date(expiresAt) }),
  ];
  const about = (
    <>
      {notes.filter(Boolean).join(' · ')}
      {(addressedTo || obstacle) && (
        <span className="mt-1.5 flex flex-wrap gap-1.5">
          {addressedTo && <Badge tone="warning">{t('addressedTo', { name: addressedTo })}</Badge>}
          {obstacle && <Badge>{t(`obstacle.${obstacle}`)}</Badge>}
        </span>
      )}
    </>
  );
  return (
    <li className="px-4 py-3 sm:px-5">
      <div className="flex items-start gap-3">
        <Checkbox
          className="min-w-0 flex-1 [&_p]:mt-0"
          label={<span className="text-sm font-semibold">{title}</span>}
          hint={about}
          disabled={obstacle !== null}
          checked={chosen}
          onChange={({ target }) => onChoose(target.checked)}
        />
        <Button
          variant="secondary"
          size="sm"
          className="shrink-0"
          aria-label={t(obstacle ? 'openOne' : 'readOne', { title })}
          busy={page.busy}
          onClick={obstacle ? () => page.run() : onRead}
        >
          {t(obstacle ? 'open' : 'read')}
        </Button>
      </div>
      <RefusalAlert error={page.error} className="mt-3" />
    </li>
  );
}

function NotSigned({ signed, refused }: BatchOutcome): ReactNode {
  const t = useText();
  const textOf = useRefusalText();
  return (
    <Alert tone="danger" title={t('batch.refused', { count: refused.length })}>
      <ul className="space-y-1">
        {refused.map(({ id, title, code }) => (
          <li key={id}>
            <span className="font-medium">{title}:</span> {textOf(new RequestError(code))}
          </li>
        ))}
      </ul>
      {signed > 0 && <p className="mt-2">{t('batch.signed', { count: signed })}</p>}
    </Alert>
  );
}
