import { MutationCache, QueryCache, QueryClient, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Entry, Stored } from '../../shared/api/stored';
import type { Collection } from './client';
import { hasStatus } from './transport';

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
