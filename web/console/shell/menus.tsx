import { useNavigate } from '@tanstack/react-router';
import { Building2, Check, ChevronsUpDown, LogOut, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../kit/api';
import { Avatar } from '../kit/avatar';
import { Menu } from '../kit/menu';
import { useRefusalText } from '../kit/refusal';
import { useSession } from '../kit/session';
import { toast } from '../kit/toast';
import { mayLeave } from '../kit/unsaved';
import { useText } from './messages';

/** Loads a new page after the request, so that nothing of this session or workspace stays in memory. */
function useLeave(): (request: () => Promise<unknown>, to: string) => Promise<void> {
  const textOf = useRefusalText();
  return async (request, to) => {
    if (!(await mayLeave())) return;
    await request().then(
      () => location.assign(to),
      (error: Error) => toast(textOf(error), 'danger'),
    );
  };
}

export function WorkspaceMenu(): ReactNode {
  const t = useText();
  const leave = useLeave();
  const { workspace, workspaces } = useSession();
  const box =
    'flex min-h-10 w-full items-center gap-2.5 rounded-lg border border-line px-2.5 text-left text-sm font-semibold';
  const current = (
    <>
      <Building2 aria-hidden className="size-[18px] shrink-0 text-muted" />
      <span className="flex-1 truncate">{workspace.name}</span>
    </>
  );
  if (workspaces.length === 1) return <p className={box}>{current}</p>;
  return (
    <Menu
      align="start"
      trigger={
        <button type="button" title={t('switchWorkspace')} className={`${box} hover:bg-ink/5`}>
          {current}
          <ChevronsUpDown aria-hidden className="size-4 shrink-0 text-muted" />
        </button>
      }
      items={workspaces.map(({ id, name }) => ({
        label: name,
        icon: id === workspace.id ? Check : Building2,
        onSelect: () => leave(() => api('PUT /session/workspace', { body: { workspaceId: id } }), '/'),
      }))}
    />
  );
}

export function AccountMenu({ onLeave }: { onLeave?: () => void }): ReactNode {
  const t = useText();
  const leave = useLeave();
  const navigate = useNavigate();
  const { user } = useSession();
  return (
    <Menu
      align="start"
      trigger={
        <button type="button" className="flex w-full items-center gap-2.5 rounded-lg p-1.5 text-left hover:bg-ink/5">
          <Avatar name={user.name} className="size-9 text-xs ring-1 ring-line" />
          <span className="min-w-0 flex-1">
            <span className="block truncate text-sm font-semibold">{user.name}</span>
            <span className="block truncate text-xs text-muted">{user.email}</span>
          </span>
          <ChevronsUpDown aria-hidden className="size-4 shrink-0 text-muted" />
        </button>
      }
      items={[
        { label: t('profile'), icon: UserRound, onSelect: () => void navigate({ to: '/profile' }).then(onLeave) },
        { label: t('logOut'), icon: LogOut, onSelect: () => leave(() => api('DELETE /session'), '/login') },
      ]}
    />
  );
}
