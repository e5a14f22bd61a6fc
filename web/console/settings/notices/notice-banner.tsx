import { Link, useLocation } from '@tanstack/react-router';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Permission } from '../../../../src/domain/access/permissions';
import { useApi } from '../../kit/queries';
import { useCan } from '../../kit/session';
import { useText } from './messages';

export const SEES_NOTICES: Permission[] = ['view_integrations', 'manage_settings'];

export function useNoticeCount(): number | undefined {
  return useApi('GET /notices', { enabled: useCan()(SEES_NOTICES), refetchInterval: 60_000 }).data?.total;
}

/** Above every screen, for as long as a notice is open. */
export function NoticeBanner(): ReactNode {
  const t = useText();
  const count = useNoticeCount();
  const { pathname } = useLocation();
  if (!count || pathname === '/notices') return null;
  return (
    <p className="flex items-center gap-2.5 border-b border-warning/20 bg-warning-soft px-4 py-1.5 text-sm font-medium text-warning sm:px-8">
      <TriangleAlert aria-hidden className="size-4 shrink-0" />
      {t('banner', { count })}
      <Link
        to="/notices"
        className="shrink-0 rounded-sm py-1 font-semibold underline underline-offset-2 max-sm:ml-auto"
      >
        {t('see')}
      </Link>
    </p>
  );
}
