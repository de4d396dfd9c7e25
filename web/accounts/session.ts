import { useQuery } from '@tanstack/react-query';
import type { Session } from '../../shared/api/accounts';
import { SESSION_KEY } from '../api/queries';
import { ask } from '../api/transport';

export interface SessionState extends Session {
  /** Until the server has answered, the rest reads as it does on a server without accounts. */
  isPending: boolean;
  /** The server has accounts, and nobody is signed in. */
  isAnonymous: boolean;
}

export function useSession(): SessionState {
  const { data, isPending } = useQuery({
    queryKey: SESSION_KEY,
    queryFn: () => ask<Session>('GET', '/session'),
    // Every row of a list uses it. A change, a refusal or a return to the tab still asks again.
    refetchOnMount: false,
    retryOnMount: false,
  });
  const { accounts = false, account = null } = data ?? {};
  return { accounts, account, isPending, isAnonymous: accounts && account === null };
}
