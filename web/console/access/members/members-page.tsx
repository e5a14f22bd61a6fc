import { Crown, MailX, Send, ShieldCheck, SlidersHorizontal, UserMinus, UserPlus, UserSearch } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Avatar } from '../../kit/avatar';
import { pageOf, useFilters } from '../../kit/filters';
import { standingOf } from '../../kit/mail-standing';
import { Menu } from '../../kit/menu';
import { Page } from '../../kit/page';
import { useApi } from '../../kit/queries';
import { SearchField } from '../../kit/search-field';
import { useSession } from '../../kit/session';
import { EmptyState } from '../../kit/states';
import { type Column, PagedTable } from '../../kit/table';
import { useTimes } from '../../kit/times';
import { useTroubleText } from '../../kit/troubles';
import { TwoLines } from '../../kit/two-lines';
import type { Choices, Person } from './assignment-fields';
import { ChangeDialog, ConfirmAct, HandOverDialog, InviteDialog } from './member-dialogs';
import { useText } from './messages';

type Act = 'change' | 'handOver' | 'remove' | 'resend' | 'withdraw';

const TONES = {
  owner: 'success',
  member: 'success',
  invited: 'info',
  invitation_expired: 'warning',
  queued: 'neutral',
  retrying: 'warning',
  failed: 'danger',
  blocked: 'danger',
} as const;
const WHILE_MAIL_WAITS_MS = 2000;

export function MembersPage(): ReactNode {
  const t = useText();
  const [filters, setFilters] = useFilters<'search'>();
  const [mailWaits, setMailWaits] = useState(false);
  const query = { search: filters.search, page: pageOf(filters) };
  const people = useApi('GET /members', { query, refetchInterval: mailWaits && WHILE_MAIL_WAITS_MS });
  if (mailWaits !== Boolean(people.data?.items.some(({ mail }) => mail?.status === 'queued'))) setMailWaits(!mailWaits);
  const choices = useApi('GET /members/choices').data;
  const columns = useColumns(choices);
  const [inviting, setInviting] = useState(false);
  const [open, setOpen] = useState<{ act: Act; person: Person } | null>(null);
  const invite = (
    <Button icon={UserPlus} onClick={() => setInviting(true)}>
      {t('invite.open')}
    </Button>
  );
  return (
    <Page title={t('title')} description={t('lead')} actions={invite}>
      <SearchField
        label={t('search')}
        value={filters.search}
        onSearch={(search) => setFilters({ search })}
        className="mb-4 sm:max-w-sm"
      />
      <PagedTable
        label={t('title')}
        from={people}
        columns={columns}
        actions={(person) => <PersonMenu person={person} onAct={(act) => setOpen({ act, person })} />}
        empty={
          <EmptyState icon={UserSearch} title={t('nobody')}>
            {t('nobodyBody')}
          </EmptyState>
        }
      />
      {inviting && choices && <InviteDialog choices={choices} onClose={() => setInviting(false)} />}
      {open && choices && (
        <ActDialog
          act={open.act}
          person={people.data?.items.find(({ id }) => id === open.person.id) ?? open.person}
          choices={choices}
          onClose={() => setOpen(null)}
        />
      )}
    </Page>
  );
}

function ActDialog({ act, ...dialog }: { act: Act; person: Person; choices: Choices; onClose: () => void }): ReactNode {
  if (act === 'change') return <ChangeDialog {...dialog} />;
  return act === 'handOver' ? <HandOverDialog {...dialog} /> : <ConfirmAct act={act} {...dialog} />;
}

function PersonMenu({ person, onAct }: { person: Person; onAct: (act: Act) => void }): ReactNode {
  const t = useText();
  const { user, isOwner } = useSession();
  if (!person.manageable || person.id === user.id) return null;
  const item = (act: Act): { label: string; onSelect: () => void } => ({
    label: t(`${act}.open`),
    onSelect: () => onAct(act),
  });
  const items =
    person.status === 'member'
      ? [
          { ...item('change'), icon: SlidersHorizontal },
          isOwner && { ...item('handOver'), icon: Crown },
          { ...item('remove'), icon: UserMinus, danger: true },
        ]
      : [
          { ...item('resend'), icon: Send },
          { ...item('withdraw'), icon: MailX, danger: true },
        ];
  return <Menu label={t('actionsFor', { name: person.name })} items={items} />;
}

function stateOf({ status, mail }: Person): keyof typeof TONES {
  if (status !== 'invited' || !mail) return status;
  const standing = standingOf(mail);
  return standing === 'sent' || standing === 'outbox' || standing === 'withdrawn' ? status : standing;
}

function Standing({ person }: { person: Person }): ReactNode {
  const t = useText();
  const troubleText = useTroubleText();
  const state = stateOf(person);
  const cause = state !== person.status && person.mail?.serverReply;
  return (
    <TwoLines under={cause && troubleText(cause)}>
      <span className="flex items-center gap-2 whitespace-nowrap">
        <Badge tone={TONES[state]}>{t(`status.${state}`)}</Badge>
        {person.usesTotp && (
          <span role="img" aria-label={t('usesTotp')} title={t('usesTotp')}>
            <ShieldCheck aria-hidden className="size-[18px] text-success" />
          </span>
        )}
      </span>
    </TwoLines>
  );
}

function useColumns(choices: Choices | undefined): Column<Person>[] {
  const t = useText();
  const times = useTimes();
  const { user } = useSession();
  const unitNames = (ids: string[]): string | undefined =>
    choices?.units
      .filter(({ id }) => ids.includes(id))
      .map(({ name }) => name)
      .join(', ');
  return [
    {
      header: t('person'),
      cell: ({ id, name, email }) => (
        <div className="flex items-center gap-3">
          <Avatar name={name} />
          <div className="min-w-0">
            <p className="font-semibold">
              {name} {id === user.id && <span className="font-normal text-muted">({t('you')})</span>}
            </p>
            <p className="text-muted">{email}</p>
          </div>
        </div>
      ),
    },
    {
      header: t('profile'),
      cell: ({ profileName }) =>
        profileName ?? (
          <span className="font-medium whitespace-nowrap">
            <Crown aria-hidden className="mr-1.5 inline size-4 align-[-2px] text-gold" />
            {t('owner')}
          </span>
        ),
    },
    {
      header: t('units'),
      className: 'md:max-w-48',
      cell: ({ units }) => (units === 'all' ? t('allUnits') : unitNames(units)),
    },
    {
      header: t('standing'),
      className: 'md:max-w-56',
      cell: (person) => <Standing person={person} />,
    },
    {
      header: t('lastLogIn'),
      className: 'whitespace-nowrap text-muted max-xl:hidden',
      phone: 'hidden',
      cell: ({ enteredAt }) =>
        enteredAt ? <span title={times.dateTime(enteredAt)}>{times.relative(enteredAt)}</span> : '—',
    },
  ];
}
