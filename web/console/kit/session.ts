import { queryOptions, useSuspenseQuery } from '@tanstack/react-query';
import { meets, type Requirement } from '../../../src/domain/access/permissions';
import { type Answer, api } from './api';

export type Session = Answer<'GET /session'>;

export const sessionQuery = queryOptions({
  queryKey: ['session'],
  queryFn: () => api('GET /session'),
  staleTime: 5000,
  gcTime: Number.POSITIVE_INFINITY,
});

export function useSession(): Session {
  return useSuspenseQuery(sessionQuery).data;
}

/** Only decides what to offer. The server checks for itself. */
export function useCan(): (needed: Requirement) => boolean {
  const session = useSession();
  return (needed) => meets(session, needed);
}
