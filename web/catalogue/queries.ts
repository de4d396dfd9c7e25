import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { DeviceEntry, DeviceQuery, DeviceVersion, Page } from '../../shared/api/stored';
import { ask, withQuery } from '../api/transport';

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
