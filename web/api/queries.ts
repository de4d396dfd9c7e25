/** The queries that several pages share. */
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Session } from '../../shared/api/accounts';
import type {
  DeviceEntry,
  DeviceQuery,
  DeviceVersion,
  Entry,
  ModelPage,
  ModelQuery,
  Page,
  Stored,
} from '../../shared/api/stored';
import type { Candidate } from '../../shared/questions/compare/candidates';
import { listModels, type Collection } from './documents';
import { ask, SESSION_QUERY, withQuery } from './transport';

/** For an action that changes nothing on the server, such as a download. */
export const READ_ONLY = { meta: { isReadOnly: true } };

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
    ...SESSION_QUERY,
    // Every row of a list uses it. Any other request, or a return to the tab, still asks again.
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

export function useModels(query: Partial<ModelQuery>): UseQueryResult<ModelPage> {
  return useQuery({
    queryKey: ['device', 'models', query],
    queryFn: () => listModels(query),
    placeholderData: keepPreviousData,
  });
}

export function useVersions(id: string): UseQueryResult<Page<DeviceVersion>> {
  return useQuery({
    queryKey: ['device', 'versions', id],
    queryFn: () => ask<Page<DeviceVersion>>('GET', `/devices/${encodeURIComponent(id)}/versions`),
  });
}

/** The newest version of every sheet, whole. */
export function useCatalogue(): UseQueryResult<Page<Candidate>> {
  return useQuery({
    queryKey: ['device', 'catalogue'],
    queryFn: () => ask<Page<Candidate>>('GET', '/catalogue'),
    // By default a refetched list is compared with the cached one. For thousands of sheets that is slower than ranking.
    structuralSharing: false,
  });
}
