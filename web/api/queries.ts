/** The cache of the server's answers, and the queries that several pages share. */
import {
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Session } from '../../shared/api/accounts';
import type { DeviceEntry, DeviceQuery, DeviceVersion, Entry, Page, Stored } from '../../shared/api/stored';
import type { Collection } from './documents';
import { ask, hasStatus, withQuery } from './transport';

export const SESSION_KEY = ['session'];

/** For an action that changes nothing on the server, such as a download. */
export const READ_ONLY = { meta: { isReadOnly: true } };

export const queryClient: QueryClient = new QueryClient({
  // The server is often on this machine, so a browser that believes itself offline must still ask.
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
  queryCache: new QueryCache({
    onError(error, { queryKey }) {
      if (hasStatus(error, 401) && queryKey[0] !== SESSION_KEY[0])
        void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
    },
  }),
  // Any change may show in any list, and signing in changes them all.
  mutationCache: new MutationCache({
    onSuccess: (_data, _variables, _result, { meta }) =>
      meta?.isReadOnly ? undefined : queryClient.invalidateQueries(),
  }),
});

/** @param reference `id` for the newest version, `id@version`, or nothing to ask for none. */
export function useStored<Document, Item extends Entry>(
  collection: Collection<Document, Item>,
  reference: string | undefined,
): UseQueryResult<Item & Stored<Document>> {
  return useQuery({
    queryKey: [collection.noun, 'document', reference],
    queryFn: () => collection.get(reference ?? ''),
    enabled: reference !== undefined,
  });
}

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

export function useDevices(query: Partial<DeviceQuery>): UseQueryResult<Page<DeviceEntry>> {
  return useQuery({
    queryKey: ['device', query],
    queryFn: () => ask<Page<DeviceEntry>>('GET', withQuery('/devices', query)),
    placeholderData: keepPreviousData,
  });
}

export function useVersions(id: string): UseQueryResult<Page<DeviceVersion>> {
  return useQuery({
    queryKey: ['device', 'versions', id],
    queryFn: () => ask<Page<DeviceVersion>>('GET', `/devices/${encodeURIComponent(id)}/versions`),
  });
}
