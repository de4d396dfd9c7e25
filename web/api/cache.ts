/** The cache of the server's answers. They depend on who asks, so it holds those of one account at a time. */
import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import type { Session } from '../../shared/api/accounts';

export const SESSION_KEY = ['session'];

/** Whose answers are cached: `null` for nobody's, and `undefined` until the server has said. */
let accountId: string | null | undefined;

export const queryClient: QueryClient = new QueryClient({
  // The server is often on this machine, so a browser that believes itself offline must still ask.
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
  queryCache: new QueryCache({
    onSuccess() {
      const session = queryClient.getQueryData<Session>(SESSION_KEY);
      const before = accountId;
      accountId = session && (session.account?.id ?? null);
      if (before !== undefined && before !== accountId)
        void queryClient.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
    },
  }),
  // Any change may show in any list.
  mutationCache: new MutationCache({
    onSuccess: (_data, _variables, _result, { meta }) =>
      meta?.isReadOnly ? undefined : queryClient.invalidateQueries(),
  }),
});
