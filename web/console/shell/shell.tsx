import { Link, Outlet, useRouter } from '@tanstack/react-router';
import { Menu as MenuIcon, X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Alert } from '../../ui/alert';
import { IconButton } from '../../ui/button';
import { Logo } from '../../ui/logo';
import { useSession } from '../kit/session';
import { NoticeBanner } from '../settings/notices/notice-banner';
import { HoldBanner } from './hold-banner';
import { useText } from './messages';
import { Sidebar } from './sidebar';

export function Shell(): ReactNode {
  const t = useText();
  const { installation, isOwner } = useSession();
  const router = useRouter();
  const main = useRef<HTMLElement>(null);

  // As after a page load, the keyboard and screen readers start again from the content.
  useEffect(
    () =>
      router.subscribe('onResolved', ({ fromLocation, pathChanged }) => {
        const typing = document.activeElement?.matches('input, textarea');
        if (fromLocation && pathChanged && !typing) main.current?.focus({ preventScroll: true });
      }),
    [router],
  );

  return (
    <div className="lg:pl-60">
      <button
        type="button"
        onClick={() => main.current?.focus()}
        className="card fixed -top-20 left-3 z-50 px-4 py-2 font-medium focus:top-3"
      >
        {t('skip')}
      </button>
      <div className="fixed inset-y-0 left-0 w-60 border-r border-line bg-sunken/55 max-lg:hidden">
        <Sidebar />
      </div>
      <PhoneBar />
      <main ref={main} tabIndex={-1}>
        {installation.hold && <HoldBanner backupAt={installation.hold.backupAt} />}
        {installation.linksStayLocal && (
          <Alert tone="warning" title={t('localLinks.title')} className="rounded-none! border-x-0 border-t-0 sm:px-8">
            {t('localLinks.body', { url: installation.publicUrl })}
          </Alert>
        )}
        <NoticeBanner />
        {(isOwner || !installation.hold) && <Outlet />}
      </main>
    </div>
  );
}

function PhoneBar(): ReactNode {
  const t = useText();
  const [open, setOpen] = useState(false);
  const { workspace } = useSession();
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <header className="flex h-14 items-center gap-2 border-b border-line bg-white pr-4 pl-2 lg:hidden">
        <Dialog.Trigger asChild>
          <IconButton icon={MenuIcon} label={t('menu')} />
        </Dialog.Trigger>
        <Link to={'/' as string} className="flex shrink-0 rounded-sm">
          <Logo />
        </Link>
        <span className="ml-auto truncate pl-4 text-sm text-muted">{workspace.name}</span>
      </header>
      <Dialog.Portal>
        <div data-backdrop className="pointer-events-auto fixed inset-0 z-40 bg-ink/50">
          <Dialog.Content
            aria-describedby={undefined}
            className="relative h-full w-72 max-w-[85%] bg-paper shadow-raised"
          >
            <Dialog.Title className="sr-only">{t('menu')}</Dialog.Title>
            <Dialog.Close asChild>
              <IconButton icon={X} label={t('closeMenu')} className="absolute top-3 right-2" />
            </Dialog.Close>
            <Sidebar onLeave={() => setOpen(false)} />
          </Dialog.Content>
        </div>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
